from support.interruptions import held_task
from support.model import planned
from support.people import Person
from support.server import eventually


def test_projects_take_turns_whatever_their_priorities(start_server, model):
    person = Person(start_server("--slots", "1"))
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
