"""`gatecrew serve` as a process of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx2

ADMIN_PASSWORD = "the-admins-password"
MODEL_KEY = "sk-the-servers-own-key"
GATECREW = str(Path(sys.executable).with_name("gatecrew"))


def eventually(probe, what="the condition", seconds=90):
    """The limit is generous: it only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.03)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def plain_environment(home):
    """With this environment's Python first on PATH, so that projects' checks can use pytest."""
    return {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "HOME": str(home), "LANG": "C.UTF-8"}


def end_process(process, sent=signal.SIGKILL):
    if process.poll() is None:
        with suppress(ProcessLookupError):
            (os.killpg if sent == signal.SIGKILL else os.kill)(process.pid, sent)
    return process.wait()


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
        self.start()

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def database_url(self):
        return self.environment.get("GATECREW_DATABASE_URL", "")

    def start(self):
        command = [*self.launcher, GATECREW, "serve", "--port", str(self.port), *self.options]
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log, start_new_session=True
            )
        with httpx2.Client(trust_env=False) as http:
            eventually(lambda: self._answers(http), "the server to start")

    def kill(self):
        end_process(self.process)

    def stop(self):
        return end_process(self.process, signal.SIGTERM)

    def _answers(self, http):
        assert self.process.poll() is None, self.log
        with suppress(httpx2.TransportError):
            return http.get(f"{self.url}/api/health").is_success
