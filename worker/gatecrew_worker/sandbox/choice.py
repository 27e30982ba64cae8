"""Picks the sandbox. It never settles for less than was asked for."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from .bubblewrap import Bubblewrap
from .exposure import Exposure
from .package_sources import PackageSources
from .protocol import Sandbox, SandboxError


def choose_sandbox(
    choice: Literal["auto", "bubblewrap", "landlock", "none"],
    *,
    private: Sequence[Path],
    package_hosts: Sequence[str] = (),
    readable: Sequence[Path] = (),
) -> Sandbox:
    sandbox = Bubblewrap(Exposure(private, readable), PackageSources(package_hosts))
    if obstacle := sandbox.obstacle():
        raise SandboxError(obstacle)
    return sandbox
