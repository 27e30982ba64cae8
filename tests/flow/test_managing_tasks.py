import uuid
from contextlib import suppress
from pathlib import Path

import pytest

from support.model import Answer, does, planned, refuses, tool, writes
from support.server import eventually


def is_running(marker):
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if file.read_bytes().startswith(marker.encode()):
                return True
    return False


@pytest.mark.skipif(not Path("/proc").exists(), reason="needs /proc")
def test_cancelling_ends_the_running_command(member, model):
    marker = f"sleeper-{uuid.uuid4().hex}"
    model.on("task", "T1", does(tool("run_command", command=f"(exec -a {marker} sleep 600) & wait")))
    project = member.new_change().coding()
    eventually(lambda: is_running(marker))
    assert member.post(project.task_path("T1", "cancel"))["status"] == "cancelled"
    eventually(lambda: not is_running(marker))


def test_a_retry_goes_on_from_the_files_of_the_failed_try(member, model):
    done = does(tool("finish", summary="Kept."))
    model.on("task", "T1", does(tool("write_file", path="kept", content="x")), refuses(402, "Out of credit"), done)
    project = member.new_change().coding()
    assert "Out of credit" in project.task("T1", "failed")["error"]
    assert project.stage(5)["status"] == "working"

    member.patch(project.task_path("T1"), description="A better description.", role="frontend")
    member.post(project.task_path("T1", "retry"))
    project.land("T1")
    assert "A better description." in model.asked("task", "T1")[2].text
    assert (project.clone() / "kept").read_text() == "x"


def test_adding_a_task_withdraws_the_report(member):
    project = member.new_project().coding()
    project.finish(5)
    added = member.post("/api/tasks", project_id=project.id, title="One more", depends_on=["T1"], requirements=["r1"])
    assert (added["key"], added["requirements"]) == ("T2", ["R1"])
    assert member.refused("POST", project.stage_path(5, "approve"), version=1)["status"] == 409
    assert project.finish(5)["version"] == 2
    assert "One more" in project.documents(5)[1]["markdown"]


def test_bad_edits_name_the_field_and_change_nothing(member, model):
    model.plan = [planned("A"), planned("B", "A")]
    project = member.new_project().reach(5)
    before = project.tasks()
    for change in ({"depends_on": ["B"]}, {"depends_on": ["Z"]}, {"role": "leader"}, {"requirements": ["R9"]}):
        assert member.refused("PATCH", project.task_path("A"), title="New", **change)["field"] in change
    assert member.refused("POST", "/api/tasks", project_id=project.id, title="Twin", key="A")["field"] == "key"
    assert project.tasks() == before


def test_work_on_a_cancelled_task_waits_for_a_person(member, model):
    model.plan = [planned("A"), planned("B", "A")]
    project = member.new_project().reach(5)
    member.post(project.task_path("A", "cancel"))
    project.start(5)
    assert project.task("B")["status"] == "blocked"
    assert "cancelled A" in project.task("B")["note"]
    member.patch(project.task_path("B"), depends_on=[])
    project.finish(5)
    assert "| A | Write A | cancelled |" in project.documents(5)[0]["markdown"]


def test_pausing_stops_agents_and_resuming_keeps_their_steps(member, model):
    stalled = Answer("Thinking", hold=model.hold())
    model.on("task", "T1", does(tool("write_file", path="early", content="x")), stalled, writes({"late": "y"}))
    project = member.new_change().coding()
    eventually(lambda: len(model.asked("task")) == 2)
    member.post(f"/api/iterations/{project.iteration_id}/pause")
    assert project.task("T1")["status"] == "ready"

    member.post(f"/api/iterations/{project.iteration_id}/resume")
    project.land("T1")
    assert model.asked("task")[2].results == ["Written."]
    assert {file.name for file in project.clone().iterdir()} == {".git", "early", "late"}


def test_a_running_task_goes_on_under_the_corrected_check(member, model):
    stalled = Answer("Thinking", hold=model.hold())
    model.on("task", "T1", does(tool("write_file", path="early", content="x")), stalled)
    project = member.new_change("pytets").coding()
    eventually(lambda: len(model.asked("task")) == 2)
    member.patch(project.path, check_command="test -e early")
    project.land("T1")


def test_abandoning_cancels_what_is_open_and_keeps_what_landed(member, model):
    model.plan = [planned("A"), planned("B")]
    project = member.new_change().coding()
    project.land("A")
    member.post(f"/api/iterations/{project.iteration_id}/abandon")
    assert {key: task["status"] for key, task in project.tasks().items()} == {"A": "merged", "B": "cancelled"}
    assert member.refused("POST", project.task_path("B", "retry"))["code"] == "iteration_closed"
    assert (project.clone() / "A.txt").exists()
    assert member.items("/api/inbox") == []
