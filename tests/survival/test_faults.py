import signal
import subprocess
from contextlib import closing

import pytest
from sqlalchemy import text

from gatecrew.jobs.broker import WORK_TASK, celery_app, queue_name
from gatecrew_dispatcher.database.engine import Database
from support.interruptions import assert_landed_once, assert_resumed, attempts_at, held_task, interruptible_task
from support.model import planned
from support.people import Person, git
from support.server import eventually
from support.services import PostgreSQL


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_kill_on_either_side_of_the_ref_update_lands_the_task_once(start_server, request, database):
    def hold_up_landing(project):
        """A lock that looks fresh holds the move up, which leaves the intent recorded and the ref where it was."""
        lock = server.home / "repositories" / f"{project.id}.git" / "refs/heads/gatecrew/1.lock"
        subprocess.run(["touch", "-t", "209901010000", lock], check=True)
        project.review("T1")
        eventually(lambda: not project.task("T1")["actions"])
        return lock

    url, variables = "", {}
    if database == "postgresql":
        url = request.getfixturevalue("postgresql_server").new_database()
        variables = {"GATECREW_BROKER_URL": request.getfixturevalue("broker")}
    server = start_server(GATECREW_DATABASE_URL=url, **variables)
    person = Person(server)
    before, after = projects = [person.new_change().coding() for _ in range(2)]
    left_behind, released = map(hold_up_landing, projects)
    server.kill()

    with Database(url, server.home).read() as session:
        intended = dict(session.execute(text("SELECT project_id, next_tip FROM iterations")).all())
    subprocess.run(["touch", "-t", "200001010000", left_behind], check=True)
    released.unlink()
    git(released.parents[3], "update-ref", "refs/heads/gatecrew/1", intended[after.id])
    server.start()

    for project in (before, after):
        assert project.task("T1", "merged")["commit"] == intended[project.id]
        assert_landed_once(project, "T1")


def test_work_that_ends_while_the_database_is_down_counts(start_server, broker, model):
    model.plan, hold = [planned("T1"), planned("T2")], held_task(model)
    with closing(PostgreSQL()) as database:
        server = start_server(GATECREW_DATABASE_URL=database.url, GATECREW_BROKER_URL=broker, GATECREW_LEASE_SECONDS=2)
        project = Person(server).new_change().coding()
        eventually(lambda: model.asked("task", "T1"))
        project.review("T2")
        database.crash()
        hold.set()
        eventually(lambda: server.log.count("sweeper") >= 4)  # It complains each second, so the lease has run out.
        assert project.person.http.get(project.path).status_code == 503
        database.start()

        project.land("T1")
        assert_landed_once(project, "T1", "T2")
        assert attempts_at(project) == [("embedded", "done")]
        assert len(model.asked("task", "T1")) == 1


def test_work_lands_once_whatever_befalls_the_workers_behind_a_broker(operator, enrol, broker, model):
    """One fault after another, since the installation and its workers cost more than the faults."""
    first = enrol("first")
    a_paused_worker_keeps_a_job_that_nobody_took(operator, first, model)
    model.reset()
    second = another_takes_over_from_a_killed_worker(operator, first, enrol, model)
    model.reset()
    third = a_paused_worker_that_returns_after_another_took_over_changes_nothing(operator, second, enrol, model)
    model.reset()
    duplicate_messages_run_nothing_twice(operator, [third, enrol("fourth")], broker, model)


def a_paused_worker_keeps_a_job_that_nobody_took(operator, first, model):
    hold, project = held_task(model), operator.new_change().coding()
    eventually(lambda: model.asked("task"))
    first.process.send_signal(signal.SIGSTOP)
    eventually(lambda: attempts_at(project) == [("first", "lost")])
    hold.set()
    first.process.send_signal(signal.SIGCONT)
    project.review("T1")
    assert (assert_landed_once(project, "T1") / "T1.txt").read_text() == "held"
    assert attempts_at(project) == [("first", "done")]
    calls = operator.items("/api/usage/calls", iteration_id=project.iteration_id)
    assert all(call["output_tokens"] for call in calls), "the real figures replace the call that was presumed"
    project.finish(5)


def another_takes_over_from_a_killed_worker(operator, first, enrol, model):
    interruptible_task(model)
    project = operator.new_change().coding()
    eventually(lambda: len(model.asked("task")) == 2)
    first.kill()
    second = enrol("second")
    assert_resumed(project, model)
    project.reach(8)
    assert attempts_at(project) == [("first", "lost"), ("second", "done")]
    return second


def a_paused_worker_that_returns_after_another_took_over_changes_nothing(operator, second, enrol, model):
    hold, project = held_task(model), operator.new_change().coding()
    eventually(lambda: model.asked("task"))
    second.process.send_signal(signal.SIGSTOP)
    logged = len(second.log)
    hold.set()
    third = enrol("third")
    project.review("T1")
    second.process.send_signal(signal.SIGCONT)
    eventually(lambda: "Attempt ended" in second.log[logged:])
    second.process.terminate()
    assert second.process.wait(60) == 0

    assert (assert_landed_once(project, "T1") / "T1.txt").read_text() != "held"
    assert attempts_at(project) == [("second", "lost"), ("third", "done")]
    assert len(project.revisions("T1")) == 1
    return third


def duplicate_messages_run_nothing_twice(operator, workers, broker, model):
    keys = ["T1", "T2", "T3"]
    model.plan = [planned(key) for key in keys]
    project = operator.new_change().reach(5)
    for worker in workers:
        worker.ready()
    project.start(5)
    with celery_app(broker) as app:
        for key in keys:
            for queue in ("agents", "checks") * 6:  # More than the workers have slots.
                app.send_task(WORK_TASK, (queue,), queue=queue_name(queue))
            project.review(key)
    assert_landed_once(project, *keys)
    assert sorted(asked.subject for asked in model.asked("task")) == keys
    assert [len(attempts_at(project, key)) for key in keys] == [1, 1, 1]
