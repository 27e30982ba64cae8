"""Picks the sandbox. It never settles for less than was asked for."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from .bubblewrap import Bubblewrap
from .container import ContainerSettings
from .exposure import Exposure
from .kept import Unconfined
from .landlock import Landlock
from .package_sources import PackageSources
from .protocol import Sandbox, SandboxError


def choose_sandbox(
    choice: Literal["auto", "bubblewrap", "landlock", "docker", "none"],
    *,
    private: Sequence[Path],
    package_hosts: Sequence[str] = (),
    readable: Sequence[Path] = (),
    container: ContainerSettings | None = None,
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
    if choice in ("auto", "docker"):
        # The SDK is slow to import, and most machines never get this far.
        from .docker import Docker, ImageExposure

        docker = Docker(ImageExposure(private, readable), sources, container or ContainerSettings())
        if not (obstacle := docker.obstacle()):
            return docker
        obstacles.append(obstacle)
    raise SandboxError(
        f"Commands cannot be confined: {', and '.join(obstacles)}.",
        "Install bubblewrap, use a Linux kernel with Landlock, start Docker, or accept the risk with --unconfined "
        "(GATECREW_SANDBOX=none).",
    )
