"""What a sandbox is asked to do, and what it answers."""

import socket
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Protocol

from gatecrew.errors import GatecrewError

if TYPE_CHECKING:
    from email.message import Message

Serve = Callable[[socket.socket, str, str, "Message"], None]
"""Answers an HTTP request, given its connection, method, path and headers."""


class SandboxError(GatecrewError):
    """The sandbox itself failed. It says nothing about the work, so no agent is asked to repair it."""

    code = "sandbox_failed"


@dataclass(frozen=True)
class Command:
    script: str
    workspace: Path
    timeout: float
    folder: str = ""
    """Where the script starts, relative to the workspace."""
    variables: Mapping[str, str] = field(default_factory=dict)
    installed: Mapping[str, Path] = field(default_factory=dict)
    """Cached set-up results by their place in the workspace. The script cannot change the originals."""
    downloads: Path | None = None
    """For set-up alone: a home folder that outlasts the command. Giving one also opens the package hosts."""
    hosts: Sequence[str] = ()
    """What the script may reach through the proxy."""
    serve: Serve | None = None
    """Takes the requests that the script sends to the proxy's own address."""
    read_only: bool = False
    """The workspace cannot be changed."""
    readable: Sequence[Path] = ()
    """What this command alone may read, even inside a private folder."""
    input_fd: int | None = None
    """The script's standard input."""
    live_bytes: int = 256_000
    """How much of the output is passed on while it runs."""


@dataclass(frozen=True)
class CommandResult:
    exit_code: int
    output: str
    """Standard output and error together. The middle of a long output is left out."""
    seconds: float
    timed_out: bool = False
    refused_hosts: tuple[str, ...] = ()
    """Hosts that the script asked the proxy for and that are not on the allow-list."""


class Sandbox(Protocol):
    name: str

    @property
    def limits(self) -> str:
        """What this sandbox cannot do on this machine, for people to read. Empty when there is nothing to say."""

    def view_of(self, workspace: Path) -> Path:
        """The workspace's path as commands see it."""

    def run(self, command: Command, stop: Event, on_output: Callable[[str], None]) -> CommandResult:
        """Run to the end, leaving no process behind. Raises `Stopped` soon after `stop` is set."""
