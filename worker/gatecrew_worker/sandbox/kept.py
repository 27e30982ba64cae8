"""The server's side of the keeper, and the sandbox that is a keeper and nothing more."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from threading import Lock

from .base import BaseSandbox, Launch, Running
from .exposure import Exposure
from .keeper.plan import Confinement, Plan
from .package_sources import PackageSources


class Keepers:
    """The process that forks keepers. It ends when our end of its socket closes."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._spawn()

    @contextmanager
    def start(self, launch: Launch, confinement: Confinement | None) -> Iterator[Running]:
        plan = Plan(
            argv=launch.argv,
            variables=({"HOME": str(launch.downloads)} if launch.downloads else {}) | launch.variables,
            folder=str(launch.workspace / launch.folder),
            temporary=tempfile.gettempdir(),
            confinement=confinement,
        )
        channel, far_end = socket.socketpair()
        with channel, channel.makefile("rb") as answers:
            with far_end, Path(os.devnull).open("rb") as nothing, self._lock:
                if self._process.poll() is not None:
                    self._release()
                    self._spawn()
                bridge = [] if launch.bridge_fd is None else [launch.bridge_fd]
                source = nothing.fileno() if launch.input_fd is None else launch.input_fd
                socket.send_fds(self._requests, [b"."], [far_end.fileno(), source, launch.output_fd, *bridge])
            channel.sendall(json.dumps(plan).encode() + b"\n")
            running = Running(channel.fileno())
            try:
                yield running
            finally:
                with suppress(OSError):
                    channel.shutdown(socket.SHUT_WR)
                if answer := answers.readline().strip():
                    running.exit_code = int(answer)

    def _spawn(self) -> None:
        self._requests, far_end = socket.socketpair()
        with far_end:
            # In a session of its own, to clean up even after the server's whole process group is killed.
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-m", f"{__package__}.keeper"],
                stdin=far_end.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env={"LANG": "C.UTF-8"},
                start_new_session=True,
            )
        self._release = weakref.finalize(self, _dismiss, self._requests, self._process)


def _dismiss(requests: socket.socket, process: subprocess.Popen[bytes]) -> None:
    requests.close()
    process.kill()
    process.wait()


class KeptSandbox(BaseSandbox):
    links_installed = True

    def __init__(self, exposure: Exposure, sources: PackageSources) -> None:
        super().__init__(exposure, sources)
        self.keepers = Keepers()

    def view_of(self, workspace: Path) -> Path:
        return workspace.resolve()


class Unconfined(KeptSandbox):
    name = "unconfined"
    limits = "Commands are not confined: they can read, change and reach whatever the server's user can."

    def start(self, launch: Launch) -> AbstractContextManager[Running]:
        return self.keepers.start(launch, None)
