"""The bubblewrap sandbox: a file system, process table and network of the command's own."""

import json
import os
import select
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from . import bridge
from .base import BaseSandbox, Launch, Running
from .keeper.plan import NOBODY

WORKSPACE = Path("/workspace")
HOME = "/home/sandbox"
ISOLATION = (
    *("--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--new-session", "--die-with-parent"),
    *("--hostname", "localhost"),
    *("--uid", str(os.getuid() or NOBODY), "--gid", str(os.getgid() or NOBODY)),
)
KERNEL_FOLDERS = ("--proc", "/proc", "--dev", "/dev")


class Bubblewrap(BaseSandbox):
    name = "bubblewrap"
    limits = ""
    links_installed = False
    _overlays: bool | None = None

    def view_of(self, workspace: Path) -> Path:
        return WORKSPACE

    def obstacle(self) -> str:
        """Why it does not work here. It is often installed where user namespaces are refused."""
        return self._try() if self._program else "bubblewrap is not installed"

    @contextmanager
    def start(self, launch: Launch) -> Iterator[Running]:
        argv, inherited = launch.argv, []
        if launch.bridge_fd is not None:
            python = str(Path(sys.executable).resolve())
            argv = [python, "-I", "-S", "-c", Path(bridge.__file__).read_text(), str(launch.bridge_fd), *argv]
            inherited.append(launch.bridge_fd)
        with ExitStack() as stack:
            # Through a file, since a command line would show the variables to every user of the machine.
            options = stack.enter_context(os.fdopen(os.memfd_create("options"), "w+b"))
            options.write(self._common_options + _packed(self._options_for(launch)))
            options.seek(0)
            reader, writer = os.pipe()
            status = stack.enter_context(os.fdopen(reader, "rb"))
            with os.fdopen(writer, "wb"):
                # --die-with-parent watches this thread, which stays here until the command is over.
                process = subprocess.Popen(
                    [self._program, "--args", str(options.fileno()), "--json-status-fd", str(writer), "--", *argv],
                    stdin=subprocess.DEVNULL if launch.input_fd is None else launch.input_fd,
                    stdout=launch.output_fd,
                    stderr=launch.output_fd,
                    env={},
                    pass_fds=[options.fileno(), writer, *inherited],
                    start_new_session=True,
                )
            with process, ExitStack() as ending:
                ending.callback(process.kill)
                running = Running(os.pidfd_open(process.pid))
                stack.callback(os.close, running.ended_fd)
                if started := status.readline():
                    with suppress(ProcessLookupError):
                        ending.callback(_end_namespace, os.pidfd_open(json.loads(started)["child-pid"]))
                yield running
            # bubblewrap reports an exit code only if it got as far as the command.
            for line in status:
                running.exit_code = json.loads(line).get("exit-code")

    @cached_property
    def _program(self) -> str:
        return shutil.which("bwrap") or ""

    @cached_property
    def _common_options(self) -> bytes:
        view = self.exposure.view
        options = [*ISOLATION, "--dir", "/tmp", "--dir", "/var/tmp", "--dir", HOME]
        for path in view.readable:
            options += ["--ro-bind-try", str(path), str(path)]
        for alias, path in view.aliases.items():
            options += ["--symlink", str(path), str(alias)]
        return _packed([*options, *KERNEL_FOLDERS])

    def _options_for(self, launch: Launch) -> list[str]:
        options = []
        for path in self.exposure.view.hidden:
            if path.exists():
                options += ["--tmpfs", str(path)] if path.is_dir() else ["--dev-bind", os.devnull, str(path)]
        for path in launch.readable:
            options += ["--ro-bind-try", str(path), str(path)]
        bind = "--ro-bind" if launch.read_only else "--bind"
        options += [bind, str(launch.workspace), str(WORKSPACE), "--chdir", str(WORKSPACE / launch.folder)]
        if launch.downloads:
            options += ["--bind", str(launch.downloads), HOME]
        for place, original in launch.installed.items():
            options += self._mount_installed(original, str(WORKSPACE / place))
        for name, value in {"HOME": HOME, "TMPDIR": "/tmp", **launch.variables}.items():
            options += ["--setenv", name, value]
        return options

    def _mount_installed(self, original: Path, place: str) -> list[str]:
        """A throw-away overlay lets tools write their caches. It needs bubblewrap 0.11 and a willing file system."""
        if original.is_dir():
            overlay = ["--overlay-src", str(original), "--tmp-overlay"]
            if self._overlays is None:
                self._overlays = not self._try(*overlay, "/tmp")
            if self._overlays:
                return [*overlay, place]
        return ["--ro-bind", str(original), place]

    def _try(self, *options: str) -> str:
        argv = [self._program, *ISOLATION, "--ro-bind", "/", "/", *KERNEL_FOLDERS, *options, "/bin/sh", "-c", ":"]
        trial = subprocess.run(argv, env={}, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        return f"bubblewrap does not work here ({trial.stderr.strip()})" if trial.returncode else ""


def _packed(options: list[str]) -> bytes:
    return os.fsencode("\0".join([*options, ""]))


def _end_namespace(first_process: int) -> None:
    """The kernel lets a namespace's first process end only after all the others."""
    with suppress(ProcessLookupError):
        signal.pidfd_send_signal(first_process, signal.SIGKILL)
    ended = select.poll()
    ended.register(first_process, select.POLLIN)
    ended.poll()
    os.close(first_process)
