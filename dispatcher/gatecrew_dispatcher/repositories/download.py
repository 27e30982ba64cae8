"""Fetching over the network. git takes whatever a host sends, so that is kept apart until it has been measured."""

import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gatecrew.errors import TooLarge
from gatecrew.git.command import failure_of
from gatecrew.git.limited import tethered_git, timed_out
from gatecrew.git.repository import Repository
from gatecrew_dispatcher.repositories.inflation import (
    BY_PATH,
    MAX_OBJECT_BYTES,
    require_bounded_objects,
    too_large_a_file,
)
from gatecrew_dispatcher.repositories.packing import INCOMING, left_alone

MAX_DOWNLOAD_BYTES = 4 * 2**30
_LOOK_SECONDS = 0.5
_COMPLAINT_BYTES = 2**16


def download(repository: Repository, fetch: Sequence[str], environment: Mapping[str, str], seconds: float) -> str:
    """`fetch` names one ref and no destination. Returns its commit; a refusal leaves no object behind."""
    # git notes a shallow commit at once, and a repack would strike it out while its object is still kept apart.
    with left_alone(repository), TemporaryDirectory(prefix=INCOMING, dir=repository.path) as name:
        # Laid out as a linked worktree: it shares the repository's refs, and has a FETCH_HEAD of its own.
        folder, objects = Path(name), Path(name, "objects")
        (objects / "info").mkdir(parents=True)
        (objects / "pack").mkdir()
        (folder / "HEAD").write_text("ref: refs/heads/incoming\n")
        (folder / "commondir").write_text("..\n")
        (alternates := objects / "info/alternates").write_text("../../objects\n")
        apart = {"GIT_OBJECT_DIRECTORY": str(objects)}
        # git unpacks a file in memory, before its size can be asked for.
        bounded = {"GIT_DIR": name, "GIT_ALLOC_LIMIT": str(MAX_OBJECT_BYTES + 1)}
        _run_watched(fetch, {**environment, **apart, **bounded}, folder, seconds)
        alternates.unlink()
        listing = ("cat-file", "--batch-all-objects", "--unordered", "--buffer", "--batch-check=%(objectsize)")
        with repository.stream(*listing, variables=apart) as sizes:
            require_bounded_objects(map(int, sizes), BY_PATH)
        _move_objects(objects, repository.path / "objects")
        return (folder / "FETCH_HEAD").read_bytes().split()[0].decode()


def _run_watched(arguments: Sequence[str], environment: Mapping[str, str], folder: Path, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    with (folder / "said").open("w+b") as said, tethered_git(arguments, environment, said) as process:
        while process.returncode is None:
            if time.monotonic() > deadline:
                raise timed_out(arguments, seconds)
            with suppress(subprocess.TimeoutExpired):
                process.wait(_LOOK_SECONDS)
            if _size_of(folder) > MAX_DOWNLOAD_BYTES:
                raise TooLarge(f"The download has over {MAX_DOWNLOAD_BYTES / 2**30:g} GiB.", BY_PATH)
        if process.returncode:
            said.seek(0)
            if b"fatal: attempting to allocate" in (complaint := said.read(_COMPLAINT_BYTES)):
                raise too_large_a_file(BY_PATH)
            raise failure_of(arguments, complaint, environment)


def _size_of(folder: Path) -> int:
    size = 0
    for file in folder.rglob("*"):
        with suppress(FileNotFoundError):  # git renames what it has finished.
            size += file.stat().st_size
    return size


def _move_objects(source: Path, target: Path) -> None:
    # Readers find a pack by its index, so that comes last.
    for file in sorted(source.glob("*/*"), key=lambda each: each.suffix == ".idx"):
        (target / file.parent.name).mkdir(exist_ok=True)
        file.replace(target / file.parent.name / file.name)
