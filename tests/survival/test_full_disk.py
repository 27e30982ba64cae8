import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from support.interruptions import assert_landed_once, attempts_at, held_task
from support.model import planned
from support.people import Person
from support.server import eventually
from support.services import program
from support.workers import WORKER_TOKEN, worker_named


@pytest.fixture
def small_disk(tmp_path):
    """A folder, and a launcher under which it is a disk of 48 MiB."""
    (folder := tmp_path / "disk").mkdir()
    script = 'mount -t tmpfs -o size=48m tmpfs "$0" && exec "$@"'
    launcher = [program("unshare"), "--map-root-user", "--mount", "sh", "-c", script, str(folder)]
    if subprocess.run([*launcher, "true"], capture_output=True).returncode:
        pytest.skip("needs user namespaces")
    return folder, launcher


def fill(process, folder):
    ballast = Path(f"/proc/{process.pid}/root{folder}/ballast")
    with suppress(OSError), ballast.open("wb", buffering=0) as file:
        for _ in range(64):
            file.write(bytes(2**20))
    assert ballast.stat().st_size < 48 * 2**20
    return ballast


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_full_disk_only_delays_the_dispatchers_work(start_server, small_disk, model, request, database):
    folder, launcher = small_disk
    url = request.getfixturevalue("postgresql_server").new_database() if database == "postgresql" else None
    model.plan, hold = [planned("T1"), planned("T2")], held_task(model)
    server = start_server(launcher=launcher, GATECREW_HOME=folder / "data", GATECREW_DATABASE_URL=url)
    project = Person(server).new_change().coding()
    review = {"verdict": "approve", "commit": project.task("T2", "in_review")["commit"]}
    eventually(lambda: model.asked("task", "T1"))

    ballast = fill(server.process, folder)
    hold.set()
    approval = project.person.http.post(project.task_path("T2", "review"), json=review)
    assert approval.status_code in (200, 503)
    eventually(lambda: "Attempt ended: suspended" in server.log, lambda: server.log)
    ballast.unlink()

    if not approval.is_success:
        project.review("T2")
    project.review("T1")
    assert_landed_once(project, "T1", "T2")


def test_a_check_that_fails_on_a_workers_full_disk_blames_nobody(owner, start_worker, small_disk, model):
    folder, launcher = small_disk
    model.plan = [planned("T1"), planned("T2")]
    variables = {"GATECREW_HOME": folder / "home", "GATECREW_WORKER_TOKEN": WORKER_TOKEN}
    worker = start_worker("small", "--dispatcher", owner.server.url, launcher=launcher, **variables)
    # Only the merge queue sees both files. Its check says that it has begun, and then waits to be let go.
    both = "touch begun; until [ -e go ]; do sleep 0.1; done; echo data > written"
    project = owner.new_change(check=f"if [ -e T1.txt -a -e T2.txt ]; then {both}; fi").coding()
    project.task("T2", "in_review")
    project.land("T1")
    project.review("T2")
    disk = Path(f"/proc/{worker.process.pid}/root{folder}")

    def running_check():
        with suppress(FileNotFoundError):
            return next(disk.glob("home/workspaces/*/*/files/begun"), None)

    begun = eventually(running_check)
    ballast = fill(worker.process, folder)
    begun.with_name("go").touch()
    eventually(lambda: "Attempt ended: suspended" in worker.log and worker_named(owner, "small")["health"] == "unwell")
    assert "disk is full" in worker_named(owner, "small")["trouble"]
    ballast.unlink()

    def let_go():
        with suppress(FileNotFoundError):
            # The first try's workspace may still have its marker while the second runs in another.
            for begun in disk.glob("home/workspaces/*/*/files/begun"):
                begun.with_name("go").touch()
        return project.task("T2")["status"] != "approved"

    eventually(let_go)
    assert_landed_once(project, "T1", "T2")
    assert attempts_at(project, "T2") == [("small", "done")]
