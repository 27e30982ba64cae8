"""Starts git with none of the host's configuration."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from gatecrew.disk import DiskFull, require_room
from gatecrew.errors import GatecrewError
from gatecrew.text import one_line

MINIMUM_VERSION = (2, 38)  # For `merge-tree --write-tree`.
_OUT_OF_SPACE = re.compile(rb"(No space left on device|Disk quota exceeded|Out of diskspace)$", re.MULTILINE)
_CONFIGURATION = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "core.attributesFile": os.devnull,
    "core.excludesFile": os.devnull,
    "core.quotePath": "false",
    # The database will say that these objects exist, so they must outlast a power cut too.
    "core.fsync": "committed,reference",
    "gc.auto": "0",
    "maintenance.auto": "false",
    "credential.helper": "",
}


class GitError(GatecrewError):
    code = "git_failed"


@cache
def git_program() -> str:
    if not (program := shutil.which("git")):
        raise GitError("git was not found on PATH.", "Install git 2.38 or later.")
    return program


def git_environment(configuration: Mapping[str, str] = {}) -> dict[str, str]:
    return {
        "PATH": os.environ.get("PATH", os.defpath),
        "LC_ALL": "C",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_LITERAL_PATHSPECS": "1",
        "GIT_NO_REPLACE_OBJECTS": "1",
        "GIT_ALLOW_PROTOCOL": "",
        **as_variables({**_CONFIGURATION, **configuration}),
    }


def as_variables(configuration: Mapping[str, str], after: int = 0) -> dict[str, str]:
    """`after` is how many settings the environment holds already."""
    variables = {"GIT_CONFIG_COUNT": str(after + len(configuration))}
    for number, (key, value) in enumerate(configuration.items(), after):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return variables


def run_git(
    arguments: Sequence[str | Path],
    *,
    environment: Mapping[str, str],
    stdin: bytes = b"",
    cwd: Path | None = None,
    exit_codes: Sequence[int] = (0,),
) -> bytes:
    done = subprocess.run(
        [git_program(), *arguments],
        input=stdin or None,
        stdin=None if stdin else subprocess.DEVNULL,
        env=environment,
        cwd=cwd,
        capture_output=True,
    )
    if done.returncode not in exit_codes:
        raise failure_of(arguments, done.stderr, environment)
    return done.stdout


def failure_of(arguments: Sequence[str | Path], stderr: bytes, environment: Mapping[str, str]) -> GitError:
    """Raises `DiskFull` instead where that is the likely cause."""
    if _OUT_OF_SPACE.search(stderr):
        raise DiskFull
    require_room(*(Path(environment[name]) for name in ("GIT_DIR", "GIT_WORK_TREE") if name in environment))
    return GitError(f"git {arguments[0]} failed: {one_line(stderr.decode(errors='replace'), 500)}")


def require_recent_git() -> str:
    version = run_git(["version"], environment=git_environment()).decode().split()[2]
    if tuple(map(int, version.split(".")[:2])) < MINIMUM_VERSION:
        raise GitError(f"git {version} is too old.", "Install git 2.38 or later.")
    return version
