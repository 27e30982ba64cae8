"""Picks the sandbox. It never settles for less than was asked for."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from .bubblewrap import Bubblewrap
from .exposure import Exposure
from .kept import Unconfined
from .landlock import Landlock
from .package_sources import PackageSources
from .protocol import Sandbox, SandboxError


def choose_sandbox(
    choice: Literal["auto", "bubblewrap", "landlock", "none"],
    *,
    private: Sequence[Path],
    package_hosts: Sequence[str] = (),
    readable: Sequence[Path] = (),
) -> Sandbox:
    """`private` folders stay unreadable wherever they lie. `readable` paths are added, read-only."""
    exposure, sources = Exposure(private, readable), PackageSources(package_hosts)
    if choice == "none":
        return Unconfined(exposure, sources)
    obstacles = []
    if choice in ("auto", "bubblewrap"):
        bubblewrap = Bubblewrap(exposure, sources)
        if not (obstacle := bubblewrap.obstacle()):
            return bubblewrap
        obstacles.append(obstacle)
    if choice in ("auto", "landlock"):
        if not (obstacle := Landlock.obstacle()):
            return Landlock(exposure, sources)
        obstacles.append(obstacle)
    raise SandboxError(
        f"Commands cannot be confined: {', and '.join(obstacles)}.",
        "Install bubblewrap, use a Linux kernel with Landlock, or accept the risk with --unconfined "
        "(GATECREW_SANDBOX=none).",
    )
