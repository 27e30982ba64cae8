"""A real sandbox with a workspace, and what the tests need to look at it from outside."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from shlex import quote
from threading import Event
from typing import Any
from unittest.mock import patch

import pytest

from gatecrew_worker.sandbox import Command, CommandResult, Sandbox, SandboxError, choose_sandbox, kept
from gatecrew_worker.sandbox.landlock import Landlock

CONFINED = ["bubblewrap", "landlock", "landlock-in-container", "landlock-old", "landlock-old-in-container"]
# The process that forks keepers knows nothing of a sandbox, and its start costs more than most tests.
_shared_keepers = cache(kept.Keepers)


def make_sandbox(kind: str, **options: Any) -> Sandbox:
    """The Landlock kinds stand for refused user namespaces, and for the oldest kernel that we accept."""
    choice: Any = kind.partition("-")[0]
    try:
        with patch.object(kept, "Keepers", _shared_keepers):
            sandbox = choose_sandbox(choice, **{"private": [], **options})
    except SandboxError as error:
        pytest.skip(f"needs {choice}: {error.message}")
    if isinstance(sandbox, Landlock):
        if "old" in kind:
            sandbox.abi = 3
        if "container" in kind:
            sandbox.namespaces = False
        elif not sandbox.namespaces:
            pytest.skip("needs user namespaces")
    return sandbox


@dataclass
class Bench:
    kind: str
    sandbox: Sandbox
    workspace: Path

    def with_options(self, **options: Any) -> "Bench":
        return Bench(self.kind, make_sandbox(self.kind, **options), self.workspace)

    def run(self, script: str, timeout: float = 60, **fields: Any) -> CommandResult:
        return self.sandbox.run(Command(script, self.workspace, timeout, **fields), Event(), lambda _: None)

    def python(self, source: str, **fields: Any) -> CommandResult:
        return self.run(f"{quote(os.path.realpath(sys.executable))} -S -c {quote(source)}", **fields)


def write(path: Path, text: str, mode: int = 0o644) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)
    return path


def sleepers(marker: str) -> int:
    count = 0
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            count += (process / "cmdline").read_bytes() == f"sleep\0{marker}\0".encode()
    return count
