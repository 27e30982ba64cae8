"""The difference between two trees, file by file."""

import re
from itertools import groupby
from threading import Lock
from typing import Literal

from cachetools import LRUCache, cached

from gatecrew.frozen import Frozen
from gatecrew.git.repository import Repository

MAX_DIFF_BYTES = 32 * 2**20
MAX_PATCH_BYTES = 2**20
FileStatus = Literal["added", "deleted", "modified", "renamed"]
_STATUSES: dict[bytes, FileStatus] = {b"A": "added", b"D": "deleted", b"R": "renamed"}
_ENTRY = re.compile(rb":\S+ \S+ \S+ \S+ (?:(R)\d+\0([^\0]+)|([A-Z]))\0([^\0]+)\0")
_COUNTS = re.compile(rb"(\d+|-)\t(\d+|-)\t(?:\0[^\0]+\0)?[^\0]+\0")


class FileDiff(Frozen):
    path: str
    old_path: str | None
    status: FileStatus
    additions: int
    deletions: int
    binary: bool
    patch: str
    """In git's format, with its header."""
    truncated: bool
    """The patch is past the limit and left out; fetch the commit to read it."""


def _size(files: list[FileDiff]) -> int:
    return 32_000 + sum(1000 + len(file.patch) for file in files)


@cached(LRUCache(8 * 2**20, _size), lock=Lock())  # Screening, the revision and its review ask for the same one.
def diff(repository: Repository, old: str, new: str) -> list[FileDiff]:
    """`old` and `new` are object ids."""
    options = ("-r", "-z", "-M", "--raw", "--numstat", "--patch", "--no-ext-diff", "--no-textconv")
    with repository.stream("diff-tree", *options, old, new) as stream:
        output = stream.read(MAX_DIFF_BYTES)
    entries, position = _run_of(_ENTRY, output, 0)
    counts, position = _run_of(_COUNTS, output, position)
    sections = re.split(rb"^(?=diff --git )", output[position + 1 :], flags=re.MULTILINE)[1:]
    # A file that becomes a link has two sections under one header.
    patches = [b"".join(same) for _, same in groupby(sections, key=lambda section: section.partition(b"\n")[0])]
    whole = len(patches) - (len(output) == MAX_DIFF_BYTES)
    files = []
    for number, entry in enumerate(entries):
        added, deleted = counts[number].groups() if number < len(counts) else (b"0", b"0")
        fits = number < whole and len(patches[number]) <= MAX_PATCH_BYTES
        files.append(
            FileDiff(
                path=entry[4].decode(errors="replace"),
                old_path=entry[2].decode(errors="replace") if entry[2] else None,
                status=_STATUSES.get(entry[1] or entry[3], "modified"),
                additions=int(added.replace(b"-", b"0")),
                deletions=int(deleted.replace(b"-", b"0")),
                binary=added == b"-",
                patch=patches[number].decode(errors="replace") if fits else "",
                truncated=not fits,
            )
        )
    return files


def as_text(files: list[FileDiff], limit: int) -> str:
    """For a prompt: the smallest patches whole, and the rest by name."""
    shown = set()
    for file in sorted(files, key=lambda file: len(file.patch)):
        if (limit := limit - len(file.patch)) >= 0 and not file.truncated:
            shown.add(file.path)
    return "".join(
        file.patch if file.path in shown else f"[{file.path}: +{file.additions} -{file.deletions}, too long to show]\n"
        for file in files[:500]
    )


def _run_of(pattern: re.Pattern[bytes], output: bytes, position: int) -> tuple[list[re.Match[bytes]], int]:
    matches = []
    while found := pattern.match(output, position):
        matches.append(found)
        position = found.end()
    return matches, position
