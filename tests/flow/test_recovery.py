import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from support.model import Answer, does, planned, tool, writes
from support.people import Person, git
from support.server import GATECREW, end_process, eventually, free_port, plain_environment
from support.services import redis

WORKER_TOKEN = "w" * 40


def interruptible_task(model):
    stalled = Answer("Thinking", hold=model.hold())
    model.on("task", "T1", does(tool("write_file", path="early", content="x")), stalled, writes({"late": "y"}))


def assert_resumed(project, model):
    project.land("T1")
    assert model.asked("task", "T1")[2].results == ["Written."]
    assert {file.name for file in project.clone().iterdir()} == {".git", "early", "late"}


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_a_task_resumes_from_its_last_step_after_a_restart(start_server, model, ending):
    interruptible_task(model)
    server = start_server()
    project = Person(server).new_project().coding()
    eventually(lambda: len(model.asked("task")) == 2)
    assert getattr(server, ending)() in (None, 0)
    server.start()
    assert_resumed(project, model)
    assert "Traceback" not in server.log


@pytest.mark.parametrize("ref_moved", [False, True])
def test_a_crash_on_either_side_of_the_ref_update_lands_the_task_once(start_server, ref_moved):
    server = start_server()
    project = Person(server).new_project().coding()
    repository = server.home / "repositories" / f"{project.id}.git"
    # A lock that looks fresh holds the move up, which leaves the intent recorded and the ref where it was.
    lock = repository / "refs/heads/gatecrew/1.lock"
    lock.touch()
    subprocess.run(["touch", "-t", "209901010000", lock], check=True)
    project.review("T1")
    eventually(lambda: not project.task("T1")["actions"])
    server.kill()
    with closing(sqlite3.connect(server.home / "gatecrew.db")) as database:
        [(intended,)] = database.execute("SELECT next_tip FROM iterations")
    if ref_moved:
        lock.unlink()
        git(repository, "update-ref", "refs/heads/gatecrew/1", intended)
    else:
        subprocess.run(["touch", "-t", "200001010000", lock], check=True)

    server.start()
    assert project.task("T1", "merged")["commit"] == intended
    assert git(project.clone(), "log", "--format=%H").split()[:-1] == [intended]


def test_another_worker_takes_over_when_a_lease_expires(start_server, model, tmp_path):
    interruptible_task(model)
    model.plan = [planned("T1"), planned("T2", "T1")]
    workers = []
    with redis(free_port()) as broker:
        common = {"GATECREW_BROKER_URL": broker, "GATECREW_WORKER_TOKEN": WORKER_TOKEN}
        server = start_server("--slots", "0", GATECREW_LEASE_SECONDS=3, **common)

        def start_worker(name):
            environment = plain_environment(tmp_path) | common | {"GATECREW_HOME": str(tmp_path / name)}
            command = [GATECREW, "worker", "--dispatcher", server.url, "--slots", "2", "--name", name]
            workers.append(subprocess.Popen(command, env=environment, start_new_session=True))

        try:
            start_worker("first")
            person = Person(server)
            project = person.new_project().coding()
            eventually(lambda: len(model.asked("task")) == 2)
            end_process(workers[0])
            start_worker("second")
            assert_resumed(project, model)
            project.reach(8)

            attempts = person.items("/api/jobs", task_id=project.task("T1")["id"])[0]["attempts"]
            assert [(each["worker"].split("-")[0], each["end"]) for each in attempts] == [
                ("first", "lost"),
                ("second", "done"),
            ]
            assert Person(server, token=WORKER_TOKEN).refused("GET", "/api/projects")["status"] == 401
            assert person.refused("POST", "/api/worker/claims")["status"] == 401
            assert end_process(workers[1], signal.SIGTERM) == 0
        finally:
            for worker in workers:
                end_process(worker)
