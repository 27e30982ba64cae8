"""What goes first, and what is kept on disk, when there is one slot of each kind."""

import pytest

from flow.test_stacks import chain, revised
from support.interruptions import held_task
from support.model import does, planned, tool
from support.people import Person
from support.server import Server, eventually


@pytest.fixture(scope="module")
def _admin(tmp_path_factory, _shared_model, new_database):
    variables = {"GATECREW_CHECK_SLOTS": 1, "GATECREW_LEADER_SLOTS": 1, **new_database()}
    server = Server(tmp_path_factory.mktemp("one-slot"), _shared_model, "--slots", "1", **variables)
    yield Person(server)
    server.kill()


@pytest.fixture
def person(_admin, model):
    yield (person := _admin.new_member())
    for project in person.items("/api/projects"):
        person.post(f"/api/iterations/{project['iteration_id']}/abandon")


def test_projects_take_turns_whatever_their_priorities(person, model):
    model.plan = [planned("A1")]
    hold = held_task(model, "A1")
    greedy = person.new_change().coding()
    eventually(lambda: model.asked("task"))
    for key, priority in {"A2": "standard", "A3": "critical", "A4": "critical"}.items():
        person.post(
            "/api/tasks", iteration_id=greedy.iteration_id, key=key, title=key, role="backend", priority=priority
        )
    model.plan = [planned("B1"), planned("B2")]
    modest = person.new_change().coding()
    for key in ("B1", "B2"):
        person.patch(modest.task_path(key), priority="exploratory")
    hold.set()
    greedy.task("A2", "in_review")
    assert [asked.subject for asked in model.asked("task")] == ["A1", "B1", "A3", "B2", "A4", "A2"]


def test_priority_goes_first_and_then_the_longest_chain(person, model):
    model.plan = [planned("LONE"), planned("LATE"), planned("URGENT"), planned("HEAD"), planned("TAIL", "HEAD")]
    project = person.new_change().reach(5)
    person.patch(project.task_path("URGENT"), priority="critical")
    person.patch(project.task_path("LONE"), priority="exploratory")
    project.finish(5)
    assert [asked.subject for asked in model.asked("task")] == ["URGENT", "HEAD", "LATE", "TAIL", "LONE"]


def test_a_decision_on_a_rebased_task_drops_the_review_that_has_not_begun(person, model):
    chain(model, "A", "B")
    model.on("review", "A", does(tool("submit_review", verdict="pass", findings=[]), hold=model.hold()))
    project = person.new_change().coding()
    project.task("B", "in_review")
    project.review("A", "request_changes", comment="Again.")
    revised(project, "B", 2)
    project.review("B")
    assert [revision["advice"]["verdict"] for revision in project.revisions("B")] == ["unavailable"] * 2


def test_disk_use_is_bounded_by_the_slots(person, model):
    for tasks in (1, 7):
        model.plan = [planned(f"T{number}") for number in range(tasks)]
        project = person.new_change(setup_command="mkdir built-from-the-code").coding()
        for key in (keys := list(project.tasks())):
            project.task(key, "in_review")
        project.land(*keys[:2])

    assert len(list(person.server.home.glob(f"setup/{project.id}/results/*"))) <= 4 + 2
    assert len(list(person.server.home.glob("workspaces/*/*"))) <= 2
