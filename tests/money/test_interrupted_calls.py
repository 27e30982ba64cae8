import pytest

from support.model import Answer, does, tool
from support.server import eventually


def calls(project, **query):
    return project.person.items("/api/usage/calls", project_id=project.id, **query)


def test_a_call_cancelled_in_mid_stream_is_counted(member, model):
    model.on("task", "T1", Answer("Half a thought", hold=model.hold()))
    project = member.new_change().coding()
    eventually(lambda: model.asked("task"))
    task = member.post(project.task_path("T1", "cancel"))
    [call] = eventually(lambda: calls(project, task_id=task["id"]))
    assert call["input_tokens"] > 100


@pytest.mark.parametrize("withdrawal", ["delete", "unshare", "disable"])
def test_a_withdrawn_key_gets_no_further_call_and_its_last_is_priced(admin, member, model, other_server, withdrawal):
    owner, hold = admin.new_member(is_admin=True), other_server.hold()
    provider = owner.post("/api/providers", base_url=other_server.url, shared=True)
    lent = owner.post("/api/models", provider_id=provider["id"], name="lent", input_price=1, output_price=1)
    member.put("/api/assignments", model_id=lent["id"], role="backend")
    other_server.on("task", "T1", does(tool("write_file", path="early", content="x"), hold=hold))
    project = member.new_change().coding()
    eventually(lambda: other_server.asked("task"))
    path = f"/api/providers/{provider['id']}"
    {
        "delete": lambda: owner.delete(path),
        "unshare": lambda: owner.patch(path, shared=False),
        "disable": lambda: admin.patch(f"/api/users/{owner.id}", disabled=True),
    }[withdrawal]()
    hold.set()

    project.task("T1", "in_review")
    assert len(other_server.requests) == 1
    assert model.asked("task")[0].results == ["Written."]
    assert [call["cost"] for call in calls(project) if call["model"] == "lent"] == [0.0011]
    assert lent["id"] not in [each["id"] for each in member.items("/api/models")]
