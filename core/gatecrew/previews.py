"""What the dispatcher asks of whoever runs a preview's app, on its own machine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from socket import socket
from threading import Event
from typing import Protocol

from gatecrew.git.repository import Repository
from gatecrew.jobs.assignment import Assignment


@dataclass(frozen=True)
class App:
    assignment: Assignment
    """Its work is a `CheckWork`: the tree, and an environment that has a run command."""
    repository: Repository
    variables: Mapping[str, str]
    connections: socket
    """Each socket sent to its other end is joined to the app's port, or closed while nothing listens there."""
    show: Callable[[str], None]
    stop: Event = field(default_factory=Event)
    launched: Event = field(default_factory=Event)
    """Set when the set-up is over."""


class AppHost(Protocol):
    def sandbox_name(self) -> str:
        """Raises a `GatecrewError` where there is no sandbox."""

    def run(self, app: App) -> str:
        """Returns a cause when its time is up. Raises `Stopped` when told to, and a `GatecrewError` if it fails."""
