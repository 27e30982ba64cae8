"""What running a command means in every sandbox: its checks, environment, time limit and result."""

import os
import selectors
import shutil
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from gatecrew.errors import Stopped

from .allow_list import AllowList
from .exposure import Exposure
from .output import Output
from .package_sources import PackageSources
from .places import occupy_places
from .protocol import Command, CommandResult, SandboxError
from .proxy import PackageProxy

STOP_INTERVAL = 0.05
TIMED_OUT = 124
NOT_RUN = 126
LONGEST_ARGUMENT = 128 * 1024 - 1
UNATTENDED = {
    "CI": "1",
    "LANG": "C.UTF-8",
    "TERM": "dumb",
    "NO_COLOR": "1",
    "PAGER": "cat",
    "GIT_PAGER": "cat",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_CONFIG_NOSYSTEM": "1",
    "PIP_NO_INPUT": "1",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "PYTHONUNBUFFERED": "1",
    "npm_config_update_notifier": "false",
}
# The proxy is outside, and would take these for the machine's own.
OWN_SERVERS = dict.fromkeys(("NO_PROXY", "no_proxy"), "localhost,127.0.0.1,::1")


@dataclass(frozen=True)
class Launch:
    """A command with its paths checked and resolved."""

    argv: list[str]
    variables: dict[str, str]
    workspace: Path
    folder: Path
    installed: dict[str, Path]
    downloads: Path | None
    readable: list[Path]
    """What this command alone may read."""
    output_fd: int
    bridge_fd: int | None
    """Where to send the socket on which the package proxy is to listen."""
    input_fd: int | None = None
    read_only: bool = False


@dataclass
class Running:
    ended_fd: int
    """Becomes readable when the script has ended."""
    exit_code: int | None = None
    """Set on leaving the context, unless the script was killed or never started."""


class BaseSandbox(ABC):
    name: str
    links_installed: bool

    def __init__(self, exposure: Exposure, sources: PackageSources) -> None:
        self.exposure = exposure
        self._sources = sources
        self.shell = shutil.which("bash", path=f"{os.defpath}:{os.environ.get('PATH', '')}") or "/bin/sh"

    @abstractmethod
    def start(self, launch: Launch) -> AbstractContextManager[Running]:
        """Leaving the context kills every process of the command, and waits until they are gone."""

    def run(self, command: Command, stop: Event, on_output: Callable[[str], None]) -> CommandResult:
        if stop.is_set():
            raise Stopped
        began = time.monotonic()
        output = Output(on_output, command.live_bytes)
        if fault := _fault_in(command):
            output.note(fault)
            return CommandResult(NOT_RUN, output.text(), 0)
        try:
            with ExitStack() as stack:
                reader, writer = os.pipe()
                stack.callback(os.close, reader)
                stack.callback(os.close, writer)
                os.set_blocking(reader, False)
                hosts = self._sources.found.hosts if command.downloads else AllowList.parse(command.hosts)
                connects = command.downloads or command.hosts or command.serve
                proxy = stack.enter_context(PackageProxy(hosts, command.serve)) if connects else None
                launch = self._prepare(command, stack, output, writer, proxy)
                with self.start(launch) as running:
                    ended = _watch(running.ended_fd, reader, output, command.timeout, stop)
                with suppress(BlockingIOError):
                    output.add(os.read(reader, 1 << 20))
        except OSError as error:
            raise SandboxError(f"The {self.name} sandbox could not run a command: {error}.") from error
        if stop.is_set():
            raise Stopped
        exit_code = running.exit_code if ended else TIMED_OUT
        if exit_code is None:
            raise SandboxError(f"The {self.name} sandbox failed: {output.text()[-500:].strip() or 'it was killed.'}")
        refused = proxy.refused if proxy else ()
        return CommandResult(exit_code, output.text(), time.monotonic() - began, not ended, refused)

    def _prepare(
        self, command: Command, stack: ExitStack, output: Output, output_fd: int, proxy: PackageProxy | None
    ) -> Launch:
        workspace = command.workspace.resolve(strict=True)
        if command.downloads:
            command.downloads.mkdir(parents=True, exist_ok=True)
        network = self._sources.found.variables if command.downloads else OWN_SERVERS if proxy else {}
        return Launch(
            argv=[self.shell, "-c", command.script],
            variables={**UNATTENDED, **self.exposure.toolchains.variables, **network, **command.variables},
            workspace=workspace,
            folder=(workspace / command.folder).resolve().relative_to(workspace),
            installed=occupy_places(stack, workspace, command.installed, output, link=self.links_installed),
            downloads=command.downloads.resolve() if command.downloads else None,
            readable=[*command.readable, *self.exposure.admit(self._sources.found.paths if command.downloads else [])],
            output_fd=output_fd,
            bridge_fd=proxy.bridge_fd if proxy else None,
            input_fd=command.input_fd,
            read_only=command.read_only,
        )


def _fault_in(command: Command) -> str:
    """Faults of the work itself. They fail the command like any other, so that an agent can put them right."""
    texts = [command.script, command.folder, *(f"{name}={value}" for name, value in command.variables.items())]
    try:
        encoded = [os.fsencode(text) for text in texts]
    except UnicodeEncodeError:
        return "The command is not valid Unicode."
    if any(b"\0" in text or len(text) > LONGEST_ARGUMENT for text in encoded):
        return "The command holds a NUL character or is over 128 kB. Put long text in a file."
    if any(not name or "=" in name for name in command.variables):
        return "A variable's name is empty or holds '='."
    folder = Path(os.path.realpath(command.workspace / command.folder))
    # Unlike Path.is_dir, this also answers for a name that is too long or out of reach.
    if command.folder and not (folder.is_relative_to(command.workspace.resolve()) and os.path.isdir(folder)):  # noqa: PTH112
        return f"{command.folder} is not a folder inside the workspace."
    return ""


def _watch(ended_fd: int, reader: int, output: Output, timeout: float, stop: Event) -> bool:
    """Pass output on until the script ends, which returns True, or its time is up, or it is stopped."""
    deadline = time.monotonic() + timeout
    with selectors.PollSelector() as selector:
        selector.register(ended_fd, selectors.EVENT_READ)
        selector.register(reader, selectors.EVENT_READ)
        while not stop.is_set() and (left := deadline - time.monotonic()) > 0:
            ready = {key.fd for key, _ in selector.select(min(left, STOP_INTERVAL))}
            if ended_fd in ready:
                return True
            if ready:
                output.add(os.read(reader, 1 << 16))
    return False
