from concurrent.futures import ThreadPoolExecutor
from itertools import product

from support.interruptions import assert_landed_once, held_task
from support.model import planned
from support.people import Person, Project
from support.receivers import receiver
from support.server import eventually
from support.workers import WORKER_TOKEN, worker_named
from survival.test_heartbeats import Beating


def test_two_dispatchers_migrate_once_and_act_as_one(start_server, postgresql_server, broker, model, tmp_path):
    shared = {
        "GATECREW_HOME": tmp_path / "data",
        "GATECREW_DATABASE_URL": postgresql_server.new_database(),
        "GATECREW_BROKER_URL": broker,
        "GATECREW_WORKER_TOKEN": WORKER_TOKEN,
    }
    with ThreadPoolExecutor() as starting:
        servers = list(starting.map(lambda slots: start_server("--slots", slots, **shared), ("8", "0")))
    busy, other = map(Person, servers)

    they_stream_each_other_and_land_nothing_twice(busy, other, model)
    they_send_each_event_once(busy, other)
    model.reset()
    the_next_heartbeat_learns_of_a_revocation_or_cancellation_on_the_other(other.server, busy, model)
    assert all("Traceback" not in server.log for server in servers)


def they_stream_each_other_and_land_nothing_twice(busy, other, model):
    keys = [f"T{number}" for number in range(1, 7)]
    model.plan, hold = [planned(key) for key in keys], held_task(model)
    here = busy.new_change().reach(5)
    there = Project(other, here.id, here.iteration_id)

    with other.http.stream("GET", "/api/events/stream") as stream:
        lines = stream.iter_lines()
        next(lines)
        here.start(5)
        wanted = {'"task.running"', '"Thinking"'}
        while wanted:
            line = next(lines)
            wanted = {text for text in wanted if text not in line}
    hold.set()

    eventually(lambda: {task["status"] for task in here.tasks().values()} == {"in_review"})
    with ThreadPoolExecutor() as reviewing:
        list(reviewing.map(Project.review, [here, there] * 3, keys))
    assert_landed_once(there, *keys)
    assert [event["type"] for event in there.events()].count("task.merged") == len(keys)


def they_send_each_event_once(one, other):
    project = one.new_project()
    with receiver() as hooks:
        channel = one.post(
            "/api/channels",
            project_id=project.id,
            name="Team",
            kind="webhook",
            address=hooks.url,
            event_types=["iteration.*"],
        )
        for person, action in product([one, other] * 10, ("pause", "resume")):
            person.post(f"/api/iterations/{project.iteration_id}/{action}")
        eventually(lambda: len(one.items(f"/api/channels/{channel['id']}/notifications", status="sent")) >= 40)
    expected = [event["id"] for event in project.events(type="iteration.")[1:]]
    assert [request.json["data"]["event_id"] for request in hooks.got] == expected


def the_next_heartbeat_learns_of_a_revocation_or_cancellation_on_the_other(server, admin, model):
    model.plan = [planned(f"T{number}") for number in range(1, 9)]
    for embedded in admin.items("/api/agents"):
        if "drain" in embedded["actions"]:
            admin.post(f"/api/agents/{embedded['id']}/drain")
    admin.new_change().coding()
    revoked, cancelled, mistaken, *others = workers = [Beating(server) for _ in model.plan]

    with ThreadPoolExecutor(len(workers)) as together:
        assert list(together.map(Beating.beat, workers)) == [[]] * len(workers)
        admin.post(f"/api/agents/{worker_named(admin, revoked.name)['id']}/revoke")
        admin.post(f"/api/tasks/{cancelled.job['task_id']}/cancel")
        mistaken.attempts += others[0].attempts
        answers = list(together.map(Beating.beat, workers))
    assert answers == [401, cancelled.attempts, others[0].attempts, *[[]] * len(others)]
