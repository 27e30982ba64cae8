"""Tasks that stand still in mid-reply, so that something can happen to them."""

from support.model import Answer, does, tool, writes
from support.people import git


def held_task(model, key="T1"):
    """Its one reply does the whole task, once the returned event is set."""
    hold = model.hold()
    model.on("task", key, Answer("Thinking", calls=writes({f"{key}.txt": "held"}).calls, hold=hold))
    return hold


def interruptible_task(model):
    stalled = Answer("Thinking", hold=model.hold())
    model.on("task", "T1", does(tool("write_file", path="early", content="x")), stalled, writes({"late": "y"}))


def assert_resumed(project, model):
    project.land("T1")
    assert model.asked("task", "T1")[2].results == ["Written."]
    assert {file.name for file in project.clone().iterdir()} == {".git", "early", "late"}


def attempts_at(project, key="T1"):
    """Each as its worker's given name and how it ended."""
    jobs = project.person.items("/api/jobs", task_id=project.task(key)["id"])
    attempts = [attempt for job in jobs if job["kind"] == "task" for attempt in job["attempts"]]
    return [(attempt["worker"].partition("-")[0].partition("@")[0], attempt["end"]) for attempt in attempts]


def assert_landed_once(project, *keys):
    commits = [project.task(key, "merged")["commit"] for key in keys]
    clone = project.clone()
    git(clone, "fsck", "--strict")
    assert sorted(git(clone, "log", "--format=%H").split()[:-1]) == sorted(commits)
    assert not [event for event in project.events() if event["type"].endswith((".failed", ".error", ".broke_checks"))]
    return clone
