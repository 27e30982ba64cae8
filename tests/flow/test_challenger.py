import pytest

from support.model import Answer, does, objects, planned, refuses, tool
from support.people import repository_with
from support.server import eventually


@pytest.fixture
def project(member):
    return member.new_project(challenger=True)


def test_a_draft_is_revised_once_and_what_stays_disputed_is_shown_at_the_gate(project, member, model):
    model.on("review", 0, objects("No users.", "Too grand."), objects("Too grand."))
    project.finish(0)
    [document] = project.documents(0)
    assert "Draft 2" in document["markdown"]
    assert document["critique"] == {
        "model": "scripted",
        "raised": ["No users.", "Too grand."],
        "disputed": ["Too grand."],
        "error": "",
    }
    assert all(text in model.asked("document", 0)[1].text for text in ("Draft 1", "- No users."))
    assert len(model.requests) == 4
    edited = member.post("/api/documents", stage_id=document["stage_id"], base_version=1, markdown="# Mine")
    assert edited["critique"] == document["critique"]


def test_a_sound_draft_is_not_revised_and_every_stage_is_challenged(project, model):
    model.on("review", 4, objects("Split it."))
    model.on("plan", 4, *(does(tool("submit_plan", tasks=[planned(key) for key in keys])) for keys in ("A", "AB")))
    project.reach(8)
    assert [len(model.asked("review", number)) for number in range(8)] == [1, 1, 1, 1, 2, 1, 1, 1]
    assert len(model.asked("document")) == 7
    assert list(project.tasks())[:2] == ["A", "B"]


def test_the_challenger_of_a_follow_up_plan_knows_the_tasks_that_stay(project, member, model):
    project.reach(6)
    model.plan = [planned("T2", "T1")]
    member.post(project.stage_path(4, "reopen"), comment="Add an export.")
    project.stage(4, "in_review")
    assert "- T1 (merged): Write T1" in model.asked("review", 4)[-1].text


@pytest.mark.parametrize("replies", [[refuses(400, "No such model")], [Answer("Looks fine to me.")] * 3])
def test_a_challenger_that_fails_holds_nothing_up(project, model, replies):
    model.on("review", 0, *replies)
    project.finish(0)
    assert project.documents(0)[0]["critique"]["error"]


def test_when_the_revision_fails_the_draft_is_shown_with_all_objections(project, model):
    model.on("document", 0, Answer("# The draft"), refuses(400, "Out of order"))
    model.on("review", 0, objects("No users."))
    project.finish(0)
    [document] = project.documents(0)
    assert (document["markdown"], document["critique"]["disputed"]) == ("# The draft", ["No users."])


def test_it_uses_the_model_assigned_to_its_role(admin, model):
    project = admin.new_project(challenger=True)
    saved = admin.post("/api/models", provider_id=admin.post("/api/providers", base_url=model.url)["id"], name="other")
    admin.put("/api/assignments", model_id=saved["id"], scope="project", project_id=project.id, role="challenger")
    project.finish(0)
    assert [model.asked(purpose)[0].body["model"] for purpose in ("document", "review")] == ["scripted", "other"]


def test_a_note_for_the_leader_is_not_used_up_by_the_challenger(project, member, model):
    model.on("document", 0, Answer("# The draft", hold=(writing := model.hold())))
    model.on("review", 0, objects("No users."))
    stage = project.start(0)
    eventually(lambda: model.asked("document", 0))
    member.post("/api/notes", stage_id=stage["id"], text="It is for bakers.")
    writing.set()
    project.finish(0)
    assert "It is for bakers." in model.asked("document", 0)[1].text


def test_a_plan_that_cannot_be_read_fails_its_stage_unchallenged(project, model):
    model.on("plan", 4, does(tool("submit_plan", overview="Never closed:\n```yaml\na: 1", tasks=[planned("A")])))
    project.reach(4).start(4)
    assert "not valid YAML" in project.stage(4, "failed")["error"]
    assert not model.asked("review", 4)


def test_a_plan_whose_role_is_deleted_during_the_challenge_fails_its_stage(project, admin, model):
    role = admin.post("/api/roles", name="short-lived")
    model.plan = [planned("A") | {"role": "short-lived"}]
    model.on("review", 4, does(tool("submit_review", verdict="concerns", findings=[]), hold=(reading := model.hold())))
    project.reach(4).start(4)
    eventually(lambda: model.asked("review", 4))
    admin.delete(f"/api/roles/{role['id']}")
    reading.set()
    assert "unknown role" in project.stage(4, "failed")["error"]


def test_the_challenger_is_not_given_the_authors_instruction(admin, model, tmp_path):
    admin.new_project(repository=str(repository_with(tmp_path, {"a.py": "a = 1"})), challenger=True).finish(0)
    author, challenger = (model.asked(kind, 0)[0].text for kind in ("document", "review"))
    assert ("Describe the change" in author, "Describe the change" in challenger) == (True, False)
    assert "a.py" in challenger
