"""A worker in a process of its own, from joining its dispatcher to leaving it."""

import logging
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from gatecrew.errors import InvalidInput
from gatecrew.git.command import require_recent_git
from gatecrew.jobs.broker import IN_PROCESS
from gatecrew.jobs.runner import Runner
from gatecrew_cli.client.api import server_url
from gatecrew_cli.collector import collect_for_the_long_run
from gatecrew_worker.credential import Credential
from gatecrew_worker.line import Line
from gatecrew_worker.mirrors import Mirrors
from gatecrew_worker.outbox import Outbox
from gatecrew_worker.remote import RemoteDispatcher
from gatecrew_worker.service import Worker
from gatecrew_worker.settings import WorkerSettings, sandbox_for
from gatecrew_worker.tidying import Tidier

log = logging.getLogger("gatecrew_worker")


@dataclass
class SeparateWorker:
    settings: WorkerSettings
    slots: int
    roles: tuple[str, ...]
    ca_file: Path | None
    runner: Runner | None = None
    requests_to_stop: int = 0
    """After the first it finishes the jobs that it holds; after the second it hands them back."""

    def ask_to_stop(self) -> None:
        self.requests_to_stop += 1

    def run(self, url: str, *, name: str, code: str, on_ready: Callable[[str], None]) -> None:
        require_recent_git()
        if len(name) > 100 or not name.isprintable():
            raise InvalidInput("That cannot be a worker's name.", "Use one line of up to 100 characters.")
        settings, line = self.settings, Line(server_url(url), self.ca_file)
        sandbox = sandbox_for(settings)  # Before the code is spent.
        with _own_folder(settings.home, line.url) as folder:
            token = settings.worker_token.get_secret_value() if settings.worker_token else ""
            own = line.join(Credential(folder), name=name or socket.gethostname(), code=code, token=token)
            mirrors = Mirrors(settings.home / "mirrors" / folder.name)
            remote = RemoteDispatcher(line, mirrors, Outbox(folder / "outbox"))
            remote.deliver_kept_results()
            # A message names no role, so a worker that serves only some would take those meant for others.
            on_broker = settings.broker_url != IN_PROCESS and not self.roles
            waiting = None if on_broker else remote.wait_for_work
            worker = Worker(
                settings, sandbox, remote, remote, name=own, slots=self.slots, roles=self.roles, wait_for_work=waiting
            )
            self.runner = worker.runner
            tidier = Tidier(mirrors, worker.performer)
            worker.start()
            try:
                collect_for_the_long_run()
                on_ready(own)
                tidier.start()
                self._work_until_stopped(worker.runner)
            finally:
                tidier.stop()
                worker.stop()
                self.runner = None

    def _work_until_stopped(self, runner: Runner) -> None:
        while self.requests_to_stop < 2 and not (self.requests_to_stop and runner.is_idle):
            if runner.refusal:
                raise runner.refusal
            if self.requests_to_stop and not runner.identity.leaving:
                runner.leave()
                log.info("Finishing the jobs in hand. Stop it again to hand them back.")
            time.sleep(0.1)


@contextmanager
def _own_folder(home: Path, url: str) -> Iterator[Path]:
    """Unique among running workers, and the same after a restart, so that a worker keeps its identity.

    Each address has its own, so that no dispatcher gets the secret or the results meant for another.
    """
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    for number in count(1):
        lock = FileLock(home / f"worker-{number}.lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            continue
        try:
            folder = home / f"worker-{number}-{sha256(url.encode()).hexdigest()[:12]}"
            folder.mkdir(mode=0o700, exist_ok=True)
            yield folder
        finally:
            lock.release()
        return
