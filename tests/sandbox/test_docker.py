"""These run on the engine that DOCKER_HOST names, in the image that GATECREW_TESTS_DOCKER_IMAGE names."""

import os
import subprocess
import sys
from shlex import quote
from threading import Event

import docker
import pytest

from gatecrew.errors import Stopped
from gatecrew_worker.sandbox import Command, ContainerSettings, SandboxError, choose_sandbox
from gatecrew_worker.sandbox.docker import LABEL
from gatecrew_worker.sandbox.keeper import rules
from sandbox.bench import Bench, write
from support.people import Person
from support.server import eventually
from support.site import FETCH, site

IMAGE = os.environ.get("GATECREW_TESTS_DOCKER_IMAGE", "")
pytestmark = pytest.mark.skipif(not IMAGE, reason="no Docker engine was offered in GATECREW_TESTS_DOCKER_IMAGE")
SLEEPER = """
import sys, threading, pathlib
from gatecrew_worker.sandbox import *
sandbox = choose_sandbox("docker", private=[], container=ContainerSettings(sys.argv[1]))
sandbox.run(Command("touch started; sleep 600", pathlib.Path(sys.argv[2]), 600), threading.Event(), print)
"""


def containers(bench):
    return docker.from_env().api.containers(all=True, filters={"label": f"{LABEL}={bench.workspace}"})


@pytest.fixture
def boxed(tmp_path):
    (workspace := tmp_path / "workspace").mkdir()
    limits = ContainerSettings(IMAGE, memory_mb=128, cpus=0.5, processes=32)
    bench = Bench("docker", choose_sandbox("docker", private=[], container=limits), workspace)
    yield bench
    assert containers(bench) == []


def test_a_command_gets_its_folder_and_variables_and_reports_its_output_and_exit_code(boxed):
    (boxed.workspace / "app").mkdir()
    result = boxed.run("pwd; echo $NAME >&2; echo made >file; exit 7", folder="app", variables={"NAME": "Ada"})
    assert (result.exit_code, result.output) == (7, "/workspace/app\nAda\n")
    assert (boxed.workspace / "app/file").read_text() == "made\n"


def test_only_the_workspace_and_scratch_folders_can_be_written_and_no_other_file_is_seen(boxed, tmp_path):
    secret, installed = write(tmp_path / "secret", "hidden"), write(tmp_path / "cache/tool", "cached").parent
    script = f"cat {secret} .venv/tool; for f in a ~/b /tmp/c /usr/d .venv/e; do touch $f && echo wrote $f; done"
    output = boxed.run(f"({script}) 2>/dev/null", installed={".venv": installed}).output
    assert output == "cachedwrote a\nwrote /home/sandbox/b\nwrote /tmp/c\n"
    assert "Read-only file system" in boxed.run("touch new", read_only=True).output


def test_there_is_no_network_but_its_own_loopback(boxed):
    own = "import socket; s = socket.create_server(('127.0.0.1', 0)); socket.create_connection(s.getsockname())"
    with site() as outside:
        output = boxed.run(f"python3 -c {quote(own)} && python3 -c {quote(FETCH)} {outside}").output
    assert output == "unreachable\n"


def test_set_up_reaches_only_package_hosts_and_keeps_its_home(boxed, tmp_path):
    with site("x" * 3_000_000) as allowed, site() as other:
        boxed = boxed.with_options(package_hosts=[allowed], container=ContainerSettings(IMAGE))
        script = f"python3 -c {quote(FETCH)} {allowed} >~/got; python3 -c {quote(FETCH)} {other}"
        result = boxed.run(script, downloads=tmp_path / "downloads")
    assert (result.output, result.refused_hosts) == ("unreachable\n", (other,))
    assert (tmp_path / "downloads/got").stat().st_size == 3_000_001


def test_memory_processes_and_cores_are_limited(boxed):
    assert boxed.run("python3 -c 'b\"x\" * 400_000_000'").exit_code == 137
    many = "import subprocess; [subprocess.Popen(['sleep', '60']) for _ in range(40)]"
    assert "Resource temporarily unavailable" in boxed.run(f"python3 -c {quote(many)}").output
    quota = boxed.run("cat /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu/cpu.cfs_quota_us 2>/dev/null").output
    assert quota.split()[0] == "50000"


def test_a_command_that_never_stops_printing_ends_at_its_time_limit_or_when_stopped(boxed):
    assert boxed.run("yes", timeout=1).timed_out
    stop = Event()
    with pytest.raises(Stopped):
        boxed.sandbox.run(Command("yes", boxed.workspace, 600), stop, lambda _: stop.set())


def test_the_container_goes_when_its_worker_is_killed(boxed):
    with subprocess.Popen([sys.executable, "-c", SLEEPER, IMAGE, boxed.workspace]) as worker:
        try:
            eventually((boxed.workspace / "started").exists)
            assert containers(boxed)
        finally:
            worker.kill()
    eventually(lambda: not containers(boxed))


def test_it_is_chosen_where_there_is_no_other_sandbox(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(rules, "abi", lambda: 0)
    assert choose_sandbox("auto", private=[]).name == "docker"


def test_an_image_that_cannot_be_had_is_named(boxed):
    with pytest.raises(SandboxError, match=r"Not An Image.*GATECREW_SANDBOX_IMAGE"):
        boxed.with_options(container=ContainerSettings("Not An Image")).run("true")


def test_a_task_is_checked_in_it_and_lands(start_server):
    engine = os.environ.get("DOCKER_HOST")
    server = start_server(GATECREW_SANDBOX="docker", GATECREW_SANDBOX_IMAGE=IMAGE, DOCKER_HOST=engine)
    Person(server).new_project("test -f /.dockerenv && test -f T1.txt").coding().land("T1")
