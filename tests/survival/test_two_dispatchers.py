from concurrent.futures import ThreadPoolExecutor

from support.interruptions import assert_landed_once, held_task
from support.model import planned
from support.people import Person, Project
from support.server import eventually


def test_two_dispatchers_migrate_once_stream_each_other_and_land_nothing_twice(
    start_server, postgresql_server, broker, model, tmp_path
):
    shared = {
        "GATECREW_HOME": tmp_path / "data",
        "GATECREW_DATABASE_URL": postgresql_server.new_database(),
        "GATECREW_BROKER_URL": broker,
    }
    with ThreadPoolExecutor() as starting:
        servers = list(starting.map(lambda slots: start_server("--slots", slots, **shared), ("8", "0")))
    busy, other = map(Person, servers)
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
    assert all("Traceback" not in server.log for server in servers)
