"""What a prompt says about a repository."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from gatecrew.git.repository import EMPTY_TREE, Repository

MAX_LINES = 200
MAX_HOUSE_RULES_BYTES = 32_000


@dataclass(frozen=True)
class Overview:
    files: str = ""
    house_rules: str = ""


@lru_cache(maxsize=64)
def overview_of(repository: Repository, tree: str) -> Overview:
    if tree == EMPTY_TREE:
        return Overview()
    files = repository.files(tree)
    rules = repository.read(files["AGENTS.md"], MAX_HOUSE_RULES_BYTES) if "AGENTS.md" in files else b""
    return Overview(_listing(list(files)), rules.decode("utf-8-sig", errors="replace").strip())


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
