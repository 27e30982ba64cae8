"""The Landlock sandbox, which needs nothing installed. It adds namespaces where the kernel grants them."""

import os
import select
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from pathlib import Path

from .base import Launch, Running
from .keeper import rules, seccomp
from .keeper.plan import Confinement
from .kept import KeptSandbox


class Landlock(KeptSandbox):
    name = "landlock"

    @staticmethod
    def obstacle() -> str:
        # Before that version any of the user's files could be emptied.
        if rules.abi() < rules.TRUNCATION_ABI:
            return "the kernel has no Landlock of Linux 6.2 or later"
        return "" if os.uname().machine in seccomp.MACHINES else "Landlock is supported only on x86-64 and ARM64"

    @cached_property
    def abi(self) -> int:
        return rules.abi()

    @cached_property
    def namespaces(self) -> bool:
        """Found by trying, since containers and AppArmor each refuse a different step."""
        with tempfile.TemporaryFile() as output:
            launch = Launch(["/bin/sh", "-c", ":"], {}, Path("/"), Path(), {}, None, [], output.fileno(), None)
            trial = Confinement(abi=self.abi, namespaces=True, readable=["/"], listable=[], writable=[])
            with self.keepers.start(launch, trial) as running:
                ended = select.poll()
                ended.register(running.ended_fd, select.POLLIN)
                ended.poll()
        return running.exit_code == 0

    @property
    def limits(self) -> str:
        closed = ["/tmp (use $TMPDIR)", "pseudo-terminals"]
        if self.abi < rules.UNIX_SOCKET_ABI:
            closed.append("named Unix sockets")
        if not self.namespaces:
            closed += ["UDP", "/dev/shm", "most of /proc"]
        text = f"Under Landlock, what set-up installed is read-only, and commands cannot use: {', '.join(closed)}."
        if self.namespaces:
            return text
        signals = " and signal its processes" if self.abi < rules.SCOPE_ABI else ""
        return (
            f"{text} User namespaces are refused here, so commands share the machine's port numbers, "
            f"and can change the modes and times of the server's user's files{signals}."
        )

    def start(self, launch: Launch) -> AbstractContextManager[Running]:
        readable, listable = self._shared
        confinement = Confinement(
            abi=self.abi,
            namespaces=self.namespaces,
            readable=[*readable, *map(str, (launch.workspace, *launch.readable, *launch.installed.values()))],
            listable=listable,
            writable=[
                str(folder) for folder in (None if launch.read_only else launch.workspace, launch.downloads) if folder
            ],
        )
        return self.keepers.start(launch, confinement)

    @cached_property
    def _shared(self) -> tuple[list[str], list[str]]:
        view = self.exposure.view
        parts = [part for path in view.readable for part in _without(path, view.hidden)]
        return [str(path) for path, whole in parts if whole], [str(path) for path, whole in parts if not whole]


def _without(path: Path, hidden: list[Path]) -> Iterator[tuple[Path, bool]]:
    """Landlock's rules have no exceptions, so a folder with something hidden inside is granted piece by piece.

    Yields each path with whether it may be read whole, or only listed.
    """
    inside = [secret for secret in hidden if secret.is_relative_to(path)]
    if not inside:
        yield path, True
    elif path not in inside:
        # The right to list reaches all the way down, and would show the names in a private folder.
        if all(secret.is_file() for secret in inside):
            yield path, False
        with suppress(OSError):
            for child in path.iterdir():
                if not child.is_symlink():
                    yield from _without(child, inside)
