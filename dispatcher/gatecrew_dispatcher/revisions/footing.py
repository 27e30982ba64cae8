"""Works out in git what a task builds on. It is deterministic, so it is recomputed and not stored."""

from dataclasses import dataclass
from functools import lru_cache

from gatecrew.git.repository import Rebased, Repository
from gatecrew_dispatcher.tasks.models import Draft, Footing


@dataclass(frozen=True)
class Base:
    commit: str
    tree: str


@lru_cache(maxsize=256)
def base_of(repository: Repository, footing: Footing) -> Base | None:
    """None if the stacked changes conflict with each other or with the branch."""
    base = Base(footing.tip, footing.tip_tree)
    for change in footing.stack:
        rebased = repository.rebase(change.base, change.commit, base.commit)
        if rebased.conflicts:
            return None
        stacked = (
            change.commit if change.base == base.commit else repository.commit(rebased.tree, base.commit, "stack\n")
        )
        base = Base(stacked, rebased.tree)
    return base


def carried_over(repository: Repository, draft: Draft, onto: Base) -> Rebased:
    old = base_of(repository, draft.footing)
    assert old, "the draft was made on it"
    return repository.rebase(old.commit, repository.commit(draft.tree, old.commit), onto.commit)
