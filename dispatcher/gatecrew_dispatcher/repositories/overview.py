"""What a prompt says about a repository."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from threading import Condition

from cachetools import LRUCache, cached

from gatecrew.git.repository import Repository
from gatecrew.jobs.work import HOUSE_RULES, Attachment
from gatecrew.manifests import is_lock_file
from gatecrew.red_lines import paths_named_in
from gatecrew.text import clip, encodable
from gatecrew_dispatcher.repositories.code_map import code_map

MAX_LINES = 200
MAX_CANDIDATES, MAX_NAMED_FILES, MAX_NAMED_BYTES = 50, 10, 24_000
MAX_HOUSE_RULES_BYTES, HOUSE_RULES_CHARACTERS = 2**20, 32_000


@lru_cache(maxsize=4)
def files_of(repository: Repository, tree: str) -> dict[str, str]:
    return repository.files(tree)


@cached(LRUCache(64), condition=Condition())  # Tasks that start together wait for one of them to make it.
def overview_of(repository: Repository, commit: str, brief: str) -> str:
    """The folders and the ranked symbols; empty for an empty repository."""
    files = files_of(repository, commit)
    return encodable(f"{_listing(list(files))}\n\n{code_map(repository, commit, files, brief)}".strip())


@lru_cache(maxsize=64)
def changes_since(repository: Repository, base: str, tree: str) -> str:
    changed = repository.run("diff-tree", "-r", "--name-only", "--diff-filter=d", "-z", base, tree)
    return _listing(changed.decode(errors="replace").split("\0")[:-1])


@lru_cache(maxsize=64)
def house_rules_of(repository: Repository, tree: str) -> str:
    return "".join(each.text for each in _house_rules(repository, tree, [HOUSE_RULES]))


def files_named(repository: Repository, tree: str, text: str, also: Sequence[str] = ()) -> tuple[Attachment, ...]:
    """The small files that a text names, after the AGENTS.md of the folders that it names."""
    named = (word for word in paths_named_in(text) if re.search("[./]", word) and len(word) <= 255)
    paths = [*dict.fromkeys([*named, *also])][:MAX_CANDIDATES]
    folders = {str(folder) for path in paths for folder in (PurePosixPath(path), *PurePosixPath(path).parents[:-1])}
    found, room = (
        _house_rules(repository, tree, [f"{folder}/{HOUSE_RULES}" for folder in sorted(folders)]),
        MAX_NAMED_BYTES,
    )
    wanted = [f"{tree}:{path}" for path in paths if not is_lock_file(path) and not path.endswith(HOUSE_RULES)]
    for name, content in list(repository.contents(wanted, room).items())[:MAX_NAMED_FILES]:
        if len(content) <= room and b"\0" not in content:
            room -= len(content)
            found.append(Attachment(name=name.partition(":")[2], text=content.decode("utf-8-sig", errors="replace")))
    return tuple(found)


def _house_rules(repository: Repository, tree: str, paths: list[str]) -> list[Attachment]:
    contents = repository.contents([f"{tree}:{path}" for path in paths], MAX_HOUSE_RULES_BYTES)
    return [
        Attachment(
            name=name.partition(":")[2],
            text=clip(content.decode("utf-8-sig", "replace").strip(), HOUSE_RULES_CHARACTERS),
        )
        for name, content in contents.items()
    ]


def _listing(paths: list[str]) -> str:
    """As deep as fits; what lies deeper is counted by folder."""
    places = Counter(paths)
    for depth in (4, 3, 2, 1):
        if len(places) > MAX_LINES:
            deeper, places = places, Counter()
            for place, count in deeper.items():
                parts = place.split("/")
                places["/".join(parts[:depth]) + "/" * (len(parts) > depth)] += count
    lines = [f"{place} ({count} files)" if place.endswith("/") else place for place, count in places.items()]
    rest = [f"… and {len(lines) - MAX_LINES} more"] if len(lines) > MAX_LINES else []
    return "\n".join([*lines[:MAX_LINES], *rest])
