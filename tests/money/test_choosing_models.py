import base64
import io
import random
import re

import pytest
from PIL import Image

from support.model import Answer, delta, does, planned, refuses, tool, writes
from support.people import git
from support.server import eventually


@pytest.mark.parametrize("fault", [refuses(402, "No credit"), refuses(429, "Later", Retry_After="600")])
def test_a_fallback_takes_over_in_mid_task(admin, model, save_model, other_server, fault):
    save_model(fallback_id=save_model("spare", at=other_server, assign=False, input_price=1, output_price=1))
    model.on("task", "T1", does(tool("write_file", path="early", content="x")), fault)
    project = admin.new_change().coding()
    project.land("T1")

    assert other_server.asked("task")[0].results == ["Written."]
    assert git(project.clone(), "log", "-1", "--format=%(trailers:key=Model,valueonly)") == "spare"
    assert {each["label"]: each["cost"] for each in admin.items("/api/usage", by="model")} == {
        "main": None,
        "spare": 0.0011,
    }


def test_when_the_fallback_fails_too_both_causes_are_named(admin, model, save_model, other_server):
    save_model(fallback_id=save_model("spare", at=other_server, assign=False))
    model.on("document", 0, refuses(401, "First cause"))
    other_server.on("document", 0, refuses(404, "Second cause"))
    project = admin.new_project()
    project.start(0)
    error = project.stage(0, "failed")["error"]
    assert "First cause" in error
    assert "Second cause" in error


def test_a_stronger_model_takes_over_after_repeated_failure(admin, model, save_model, other_server):
    save_model(stronger_id=save_model("strong", at=other_server, assign=False))
    model.on("plan", 4, *[Answer("No idea.")] * 3)
    model.on("task", "T1", *[writes({"try": str(number)}) for number in range(5)])
    project = admin.new_project("test -e T1.txt").coding()
    project.land("T1")

    assert project.documents(4)[0]["author"] == project.revisions("T1")[0]["model"] == "strong"
    assert "An earlier try stopped" in other_server.asked("task")[0].text
    assert len(project.events(type="job.escalated")) == 2


def test_nobody_names_anothers_model_as_a_stand_in(admin, save_model, model):
    stranger = admin.new_member(is_admin=True)
    provider = stranger.post("/api/providers", base_url=model.url)
    theirs = stranger.post("/api/models", provider_id=provider["id"], name="theirs")
    assert admin.refused("PATCH", f"/api/models/{save_model()}", fallback_id=theirs["id"])["status"] == 404


def test_a_provider_gets_no_more_calls_at_once_than_it_takes(admin, model, save_model):
    save_model(provider={"max_concurrency": 2})
    model.plan = [planned(f"T{number}") for number in range(6)]
    hold = model.hold()
    for task in model.plan:
        model.on("task", task["key"], does(tool("run_command", command="sleep 600"), hold=hold))
    project = admin.new_change().reach(5)
    with admin.http.stream("GET", "/api/events/stream") as stream:
        project.start(5)
        waiting = (line for line in stream.iter_lines() if "takes 2 calls at once" in line)
        assert len([next(waiting) for _ in range(4)]) == 4
    eventually(lambda: len(model.asked("task")) >= 2)
    assert len(model.asked("task")) == 2

    hold.set()  # The others get their turn although the first two are still running their commands.
    eventually(lambda: len(model.asked("task")) == 6)


def test_a_declared_window_is_kept_to_by_compacting_ahead(admin, model, save_model):
    save_model(context_window=12_000)
    model.on("task", "T1", *[does(tool("run_command", command=f"seq {number} 1200")) for number in range(9)])
    admin.new_change().coding().task("T1", "in_review")
    assert max(len(str(asked.body)) for asked in model.asked("task")) < 3 * 12_000


def test_what_cannot_fit_the_window_fails_before_any_call(admin, model, save_model):
    save_model(context_window=2000)
    project = admin.new_project(brief="Many words. " * 2000)
    project.start(0)
    assert "the window has 2,000" in project.stage(0, "failed")["error"]
    assert not model.asked("document")


@pytest.mark.parametrize("sees_images", [True, False])
def test_an_image_in_the_brief_reaches_only_a_model_that_takes_it(admin, model, save_model, sees_images):
    save_model(sees_images=sees_images)
    project = admin.new_project()
    screenshot = io.BytesIO()
    Image.new("RGBA", (3136, 100)).save(screenshot, "PNG")

    def upload(content):
        return admin.http.post("/api/uploads", data={"project_id": project.id}, files={"file": ("Shot.JPG", content)})

    assert upload(screenshot.getvalue()[:100]).json()["code"] == "unreadable_file"
    assert upload(screenshot.getvalue()).json()["is_image"]
    project.finish(0)
    sent = re.findall(r"data:image/jpeg;base64,([^']+)", str(model.asked("document")[0].body))
    pictures = [Image.open(io.BytesIO(base64.b64decode(data))) for data in sent]
    assert [(each.size, each.getpixel((0, 0))) for each in pictures] == [((1568, 50), (255, 255, 255))] * sees_images


@pytest.mark.parametrize("change", ["assign", "unassign", "model", "provider", "no model", "no provider"])
def test_a_change_of_models_ends_a_wait(admin, model, save_model, change):
    model_id = save_model(assign=False)
    assignment = admin.put("/api/assignments", model_id=model_id)
    provider = next(each["provider"] for each in admin.items("/api/models") if each["id"] == model_id)
    model.on("document", 0, refuses(429, "Later", Retry_After="86400"))
    project = admin.new_project()
    project.start(0)
    assert re.search(r"goes on at [\d:]+ UTC on \d{4}-", eventually(lambda: project.stage(0)["note"]))
    {
        "assign": lambda: save_model("other"),
        "unassign": lambda: admin.delete(f"/api/assignments/{assignment['id']}"),
        "model": lambda: admin.patch(f"/api/models/{model_id}", max_output_tokens=500),
        "provider": lambda: admin.patch(f"/api/providers/{provider['id']}", api_key="another"),
        "no model": lambda: admin.delete(f"/api/models/{model_id}"),
        "no provider": lambda: admin.delete(f"/api/providers/{provider['id']}"),
    }[change]()
    project.stage(0, "in_review")


def test_a_cheaper_model_ends_a_wait_for_the_budget(admin, save_model):
    save_model(input_price=100, output_price=100)
    project = admin.new_project()
    admin.put("/api/budgets", scope="iteration", iteration_id=project.iteration_id, max_cost=0.01, max_tokens=None)
    project.start(0)
    eventually(lambda: project.stage(0)["note"])
    save_model("free", input_price=0, output_price=0)
    project.stage(0, "in_review")


def test_reasoning_is_dropped_from_shortened_and_cut_steps(admin, model, save_model):
    def thinks(number, finish="stop"):
        thought = " ".join(base64.b32encode(random.randbytes(5)).decode() for _ in range(1000))
        call = {"function": tool("write_file", path=f"f{number}", content="x")}
        return Answer(chunks=[delta(reasoning_content=thought), delta(finish, tool_calls=[call])])

    save_model(context_window=12_000, provider={"kind": "deepseek"})
    model.on("task", "T1", thinks("cut", "length"), *map(thinks, range(9)))
    admin.new_change().coding().task("T1", "in_review")
    assert model.asked("task")[1].body["messages"][2]["reasoning_content"] == ""
    assert max(len(str(asked.body)) for asked in model.asked("task")) < 3 * 12_000


def test_a_briefing_leaves_a_limited_provider_to_the_agents(admin, model, save_model):
    save_model(provider={"max_concurrency": 2})
    model.on("task", "T1", Answer("Thinking", hold=model.hold()))
    project = admin.new_change().coding()
    eventually(lambda: model.asked("task"))
    admin.post("/api/briefings", project_id=project.id)

    def gave_way():
        jobs = admin.items("/api/jobs", project_id=project.id)
        return any(each["end"] == "suspended" for job in jobs if job["kind"] == "briefing" for each in job["attempts"])

    eventually(gave_way)
    assert not model.asked("briefing", "asked")
