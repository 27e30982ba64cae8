"""Real PostgreSQL and Redis on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.server import eventually, free_port


def program(name, *folders):
    """A missing program skips the test, and `.ci/run` turns that skip into a failure."""
    if not (found := shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))):
        pytest.skip(f"needs {name}")
    return found


@contextmanager
def postgresql():
    """Gives the URL of its `postgres` database."""
    tools = Path(program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))).parent
    user, port = "nobody" if os.geteuid() == 0 else None, free_port()  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as data:
        if user:
            shutil.chown(data, user)

        def run(name, *words):
            subprocess.run([tools / name, "-D", data, *words], user=user, cwd=data, check=True, capture_output=True)

        run("initdb", "--username=gatecrew", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "--log=log", f"--options=-p {port} -h 127.0.0.1 -k '' -F", "start")
        try:
            yield f"postgresql://gatecrew@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "--mode=immediate", "stop")


@contextmanager
def redis(port):
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: listens(port), "Redis")
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            process.kill()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
