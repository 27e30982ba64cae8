"""One command from its start to the end of its last process."""

import json
import os
import selectors
import shutil
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from ..bridge import become, open_bridge, proxy_variables
from . import kernel, namespaces, rules, seccomp
from .loopback import Loopback
from .plan import Plan

LINUX = sys.platform == "linux"


def keep(channel: socket.socket, bridge_fd: int | None) -> None:
    """Answers with the exit code. The server's end of `channel` closing, for whatever reason, ends the command."""
    with channel.makefile("rb") as stream:
        plan: Plan = json.loads(stream.readline())
    confinement = plan["confinement"]
    if confinement and confinement["namespaces"]:
        namespaces.enter()
    elif LINUX:
        kernel.prctl(kernel.SET_CHILD_SUBREAPER, 1)
    proxy_port = None if bridge_fd is None else open_bridge(bridge_fd)
    with _scratch(plan["temporary"]) as scratch:
        private = {"HOME": str(scratch / "home"), "TMPDIR": str(scratch / "tmp")}
        plan["variables"] = private | plan["variables"] | (proxy_variables(proxy_port) if proxy_port else {})
        if confinement:
            confinement["writable"].append(str(scratch))
        # The handler only makes the signal reach the wake-up socket.
        signal.signal(signal.SIGCHLD, lambda *_: None)
        report, child_report = socket.socketpair()
        if (first := os.fork()) == 0:
            _start(plan, child_report)
        child_report.close()
        try:
            message, fds, _, _ = socket.recv_fds(report, 4096, 1)
            loopback = Loopback(fds[0], confinement["abi"], proxy_port) if fds and confinement else None
            if failure := report.recv(4096) if fds else message:
                print(failure.decode(), flush=True)
                return
            exit_code = _wait(first, channel, loopback)
        finally:
            _end_descendants(first)
    with suppress(BrokenPipeError):
        channel.sendall(b"%d\n" % exit_code if exit_code is not None else b"\n")


def _start(plan: Plan, report: socket.socket) -> NoReturn:
    """In the new process. A successful exec closes `report`."""
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        if LINUX:
            kernel.prctl(kernel.SET_PDEATHSIG, signal.SIGKILL)
        confinement = plan["confinement"]
        if confinement and confinement["namespaces"]:
            namespaces.mount_private_view(confinement["writable"])
            if shell := os.fork():
                report.close()
                _be_init(shell)
        os.setsid()
        os.chdir(plan["folder"])
        if confinement:
            kernel.drop_privileges()
            rules.restrict(confinement)
            if (listener := seccomp.install(confinement)) is not None:
                socket.send_fds(report, [b"."], [listener])
        become(plan["argv"], plan["variables"])
    except BaseException as error:
        report.sendall(str(error).encode(errors="replace") or b"?")
    finally:
        os._exit(1)


def _be_init(shell: int) -> NoReturn:
    """A namespace's first process is deaf to signals, so the shell must not be it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    while (ended := os.wait())[0] != shell:
        pass
    os._exit(_exit_code(ended[1]))


def _wait(first: int, channel: socket.socket, loopback: Loopback | None) -> int | None:
    woken, wake = socket.socketpair()
    wake.setblocking(False)
    signal.set_wakeup_fd(wake.detach(), warn_on_full_buffer=False)
    with woken, selectors.PollSelector() as selector:
        selector.register(channel, selectors.EVENT_READ)
        selector.register(woken, selectors.EVENT_READ)
        if loopback:
            selector.register(loopback, selectors.EVENT_READ)
        try:
            while True:
                while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                    if ended[0] == first:
                        return _exit_code(ended[1])
                ready = [key.fileobj for key, _ in selector.select()]
                if channel in ready:
                    return None
                if woken in ready:
                    woken.recv(4096)
                elif loopback:
                    loopback.answer_next()
        finally:
            signal.set_wakeup_fd(-1)


def _exit_code(status: int) -> int:
    code = os.waitstatus_to_exitcode(status)
    return code if code >= 0 else 128 - code


def _end_descendants(first: int) -> None:
    """Every orphan becomes our child, so killing children until none is left also reaches daemons."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(first, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                for child in _children() if LINUX else [first]:
                    os.kill(child, signal.SIGKILL)
                os.wait()


def _children() -> Iterator[int]:
    for status in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if int((status / "stat").read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                yield int(status.name)


@contextmanager
def _scratch(parent: str) -> Iterator[Path]:
    # Not TemporaryDirectory: before Python 3.11.8 its clean-up follows symlinks when it resets permissions.
    scratch = Path(tempfile.mkdtemp(prefix="gatecrew-", dir=parent))
    try:
        (scratch / "home").mkdir()
        (scratch / "tmp").mkdir()
        yield scratch
    finally:
        with suppress(OSError, RecursionError):
            scratch.chmod(0o700)
            for folder, names, _ in os.walk(scratch):
                for path in (Path(folder, name) for name in names):
                    if not path.is_symlink():
                        path.chmod(0o700)
            shutil.rmtree(scratch)
