"""`gatecrew serve` as a process of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

from gatecrew.addresses import trust_for
from support.forking import Forked, can_fork

ADMIN_PASSWORD = "the-admins-password"
MODEL_KEY = "sk-the-servers-own-key"
GATECREW = str(Path(sys.executable).with_name("gatecrew"))
LONGEST_PAUSE = 0.25
FRESH = ("env",)
"""A launcher that only keeps a start from being a fork."""


def eventually(probe, what="the condition", seconds=90):
    """The limit is generous: it only keeps a broken test from hanging. Probes thin out, since each costs CPU."""
    deadline, pause = time.monotonic() + seconds, 0.025
    while not (found := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(pause := min(pause * 1.4, LONGEST_PAUSE))
    return found


def client(url, **options):
    return httpx2.Client(base_url=url, trust_env=False, verify=trust_for(url), **options)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def plain_environment(home):
    """With this environment's Python first on PATH, so that projects' checks can use pytest."""
    path = f"{Path(__file__).with_name('bin')}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    return {"PATH": path, "HOME": str(home), "LANG": "C.UTF-8"}


def start_gatecrew(words, environment, folder, log_file, launcher=()):
    """In a session of its own, so that it can be killed with its children."""
    log_file.touch()
    if not launcher and can_fork(environment):
        return Forked(words, environment, folder, stdout=log_file, stderr=log_file)
    command = [*launcher, GATECREW, *map(str, words)]
    with log_file.open("a") as log:
        return subprocess.Popen(command, env=environment, cwd=folder, stdout=log, stderr=log, start_new_session=True)


def run_gatecrew(words, environment, folder, stdin=""):
    """Gives the exit code, the output and the errors."""
    if not can_fork(environment):
        command, streams = [GATECREW, *map(str, words)], {"input": stdin, "capture_output": True, "text": True}
        done = subprocess.run(command, env=environment, cwd=folder, timeout=300, **streams)
        return done.returncode, done.stdout, done.stderr
    with TemporaryDirectory() as scratch:
        streams = {name: Path(scratch, name) for name in ("stdin", "stdout", "stderr")}
        streams["stdin"].write_text(stdin)
        process = Forked(words, environment, folder, **streams)
        try:
            return process.wait(300), streams["stdout"].read_text(), streams["stderr"].read_text()
        finally:
            end_process(process)


def end_process(process, sent=signal.SIGKILL):
    if process.poll() is None:
        with suppress(ProcessLookupError):  # A fork may not have its session yet.
            if sent == signal.SIGKILL:
                os.killpg(process.pid, sent)
        process.send_signal(sent)
    return process.wait()


@cache
def _migrated_database():
    """Spares a forked server the migrations. One that starts afresh runs them."""
    from gatecrew_dispatcher.database.engine import Database
    from gatecrew_dispatcher.database.migrate import migrate

    with TemporaryDirectory() as folder:
        migrate(database := Database("", Path(folder)))
        database.engine.dispose()
        return Path(folder, "gatecrew.db").read_bytes()


class Server:
    def __init__(self, folder, model, *options, launcher=(), **variables):
        """A variable set to None is left out."""
        self.folder, self.home, self.log_file = folder, folder / "data", folder / "server.log"
        self.launcher, self.options, self.port = launcher, options, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        settings = {
            "GATECREW_HOME": self.home,
            "GATECREW_ADMIN_PASSWORD": ADMIN_PASSWORD,
            "GATECREW_CONSOLE": os.environ.get("GATECREW_CONSOLE"),
            "GATECREW_MODEL": "scripted",
            "OPENAI_BASE_URL": model.url,
            "OPENAI_API_KEY": MODEL_KEY,
            **variables,
        }
        self.environment = plain_environment(folder) | {k: str(v) for k, v in settings.items() if v is not None}
        is_new = not (self.database_url or "GATECREW_HOME" in variables or self.home.exists())
        if is_new and not launcher and can_fork(self.environment):
            self.home.mkdir(mode=0o700)
            (self.home / "gatecrew.db").write_bytes(_migrated_database())
        self.start()

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def database_url(self):
        return self.environment.get("GATECREW_DATABASE_URL", "")

    def start(self):
        words = ["serve", "--port", self.port, *self.options]
        self.process = start_gatecrew(words, self.environment, self.folder, self.log_file, self.launcher)
        with client(self.url) as http:
            eventually(lambda: self._answers(http), "the server to start")

    def kill(self):
        end_process(self.process)

    def stop(self):
        return end_process(self.process, signal.SIGTERM)

    def _answers(self, http):
        assert self.process.poll() is None, self.log
        with suppress(httpx2.TransportError):
            return http.get("/api/health").is_success
