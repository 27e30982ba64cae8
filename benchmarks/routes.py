"""Times every list and detail route on a large installation: `.venv/bin/python benchmarks/routes.py`.

One person is a member of all 1,000 projects, and one of five. Where a route names an iteration, it has 1,000 tasks.
"""

import time

from measuring import cpu_seconds, new_server, percentile

# isort: split
from api.operations import readings
from support.growth import GrowingWorld
from support.people import Person

RUNS, SHOWN, TARGET_SECONDS = 20, 15, 0.05


def grow(world):
    world.copy_calls(2)
    world.copy_events(3)
    world.copy_task(world.ids["task_id"], 93)
    world.copy_task(world.waiting, 2)
    world.copy_project(999)
    world.copy_task(world.landed, 700)
    world.copy_task(world.waiting, 296)
    world.enable_channels()
    if not world.database.is_sqlite:
        with world.database.engine.connect() as connection:  # What autovacuum would have done along the way.
            connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM ANALYZE")


def timings(person, request, runs=RUNS):
    """Milliseconds: the median, the 95th percentile and the server's mean CPU time. Unset if it is refused."""
    if not person.http.request(**request).is_success:
        return None
    seconds, cpu_before = [], cpu_seconds(person.server)
    for _ in range(runs):
        began = time.perf_counter()
        person.http.request(**request).raise_for_status()
        seconds.append(time.perf_counter() - began)
    cpu = (cpu_seconds(person.server) - cpu_before) / runs
    return 1000 * percentile(seconds, 0.5), 1000 * percentile(seconds, 0.95), 1000 * cpu


def report(people, ids, runs=RUNS):
    rows = [
        (figures, f"{name}, {who}")
        for who, person in people.items()
        for name, request in readings(ids).items()
        if (figures := timings(person, request, runs))
    ]
    rows.sort(key=lambda row: -row[0][1])
    print(f"{'Slowest requests, ms':<64}{'p50':>8}{'p95':>8}{'CPU':>8}")
    for figures, name in rows[:SHOWN]:
        print(f"{name:<64}" + "".join(f"{each:8.1f}" for each in figures))
    within = sum(figures[1] <= 1000 * TARGET_SECONDS for figures, _ in rows)
    print(f"{within} of {len(rows)} have a p95 within 50 ms; the median p95 is {rows[len(rows) // 2][0][1]:.1f} ms.")


def main():
    with new_server() as (admin, model):
        world = GrowingWorld(admin, model)
        few = Person(admin.server, token=world.viewer.post("/api/tokens", name="Benchmark")["token"])
        admin.server.stop()
        grow(world)
        names = ("projects", "tasks", "revisions", "jobs", "attempts", "model_calls", "events")
        print(", ".join(f"{world.count(name):,} {name.replace('_', ' ')}" for name in names))
        admin.server.start()
        report({"in all": world.owner, "in five": few}, world.ids)
        before = cpu_seconds(admin.server)
        time.sleep(5)
        idle = (cpu_seconds(admin.server) - before) / 5
        print(f"Idle, with a notification channel in each project, it uses {idle:.1%} of a core.")


if __name__ == "__main__":
    main()
