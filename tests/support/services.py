"""Real PostgreSQL and Redis on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import pytest

from support.server import eventually, free_port


def program(name, *folders):
    """A missing program skips the test, and `.ci/run` turns that skip into a failure."""
    if not (found := shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))):
        pytest.skip(f"needs {name}")
    return found


class PostgreSQL:
    def __init__(self):
        self._tools = Path(program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))).parent
        self._user, self._port = "nobody" if os.geteuid() == 0 else None, free_port()  # It refuses to run as root.
        self._data = tempfile.mkdtemp()
        self.url = f"postgresql://gatecrew@127.0.0.1:{self._port}/postgres"
        if self._user:
            shutil.chown(self._data, self._user)
        self._run("initdb", "--username=gatecrew", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()

    def start(self):
        self._run("pg_ctl", "--log=log", f"--options=-p {self._port} -h 127.0.0.1 -k '' -F", "start")

    def crash(self):
        self._run("pg_ctl", "--mode=immediate", "stop")

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def close(self):
        if listens(self._port):
            self.crash()
        shutil.rmtree(self._data)

    def _run(self, name, *words):
        command = [self._tools / name, "-D", self._data, *words]
        subprocess.run(command, user=self._user, cwd=self._data, check=True, capture_output=True)


@contextmanager
def postgresql():
    """Gives the URL of its `postgres` database."""
    with closing(PostgreSQL()) as server:
        yield server.url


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
