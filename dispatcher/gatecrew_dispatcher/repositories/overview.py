"""What a prompt says about a repository."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from gatecrew.git.command import GitError
from gatecrew.git.repository import EMPTY_TREE, Repository
from gatecrew.jobs.work import Attachment
from gatecrew.manifests import LOCK_FILES

MAX_LINES = 200
MAX_NAMED_FILES, MAX_NAMED_BYTES = 10, 24_000
MAX_HOUSE_RULES_BYTES = 32_000


@dataclass(frozen=True)
class Overview:
    files: str = ""
    house_rules: str = ""


@lru_cache(maxsize=64)
def overview_of(repository: Repository, tree: str) -> Overview:
    if tree == EMPTY_TREE:
        return Overview()
    files = _files(repository, tree)
    rules = repository.read(files["AGENTS.md"], MAX_HOUSE_RULES_BYTES) if "AGENTS.md" in files else b""
    return Overview(_listing(list(files)), rules.decode("utf-8-sig", errors="replace").strip())


def files_named(repository: Repository, tree: str, text: str) -> tuple[Attachment, ...]:
    files, room, found = _files(repository, tree), MAX_NAMED_BYTES, []
    words = dict.fromkeys(word.removeprefix("./").rstrip(".") for word in re.findall(r"[\w./-]+", text, re.ASCII))
    for path in [word for word in words if word in files and word not in LOCK_FILES][:MAX_NAMED_FILES]:
        with suppress(GitError):  # A submodule has no content here.
            content = repository.read(files[path], room + 1)
            if len(content) <= room and b"\0" not in content:
                room -= len(content)
                found.append(Attachment(name=path, text=content.decode("utf-8-sig", errors="replace")))
    return tuple(found)


@lru_cache(maxsize=4)
def _files(repository: Repository, tree: str) -> dict[str, str]:
    return repository.files(tree)


def _listing(paths: list[str]) -> str:
    """As deep as fits; what lies deeper is counted by folder."""
    for depth in (99, 4, 3, 2, 1):
        places = Counter(
            "/".join(parts[:depth]) + "/" * (len(parts) > depth) for parts in (path.split("/") for path in paths)
        )
        if len(places) <= MAX_LINES:
            break
    lines = [f"{place} ({count} files)" if place.endswith("/") else place for place, count in places.items()]
    rest = [f"… and {len(lines) - MAX_LINES} more"] if len(lines) > MAX_LINES else []
    return "\n".join([*lines[:MAX_LINES], *rest]).encode(errors="replace").decode()
