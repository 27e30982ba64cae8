"""A separate worker's copies of projects' objects. It hears of no deletion, so it keeps only what it is using."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from gatecrew.git.repository import Repository
from gatecrew_worker.workspace import remove_folder

KEPT_IDLE, IDLE_SECONDS = 8, 3600


@dataclass
class Mirror:
    repository: Repository
    known: deque[str] = field(default_factory=lambda: deque(maxlen=8))
    """Trees that have arrived whole: a tree object may be present while its files are on their way."""
    users: int = 0
    last_used: float = 0


class Mirrors:
    def __init__(self, folder: Path) -> None:
        remove_folder(folder)  # Which of its trees are whole is no longer known.
        self._folder = folder
        self._lock = Lock()
        self._by_project: dict[str, Mirror] = {}

    def repository(self, project_id: str) -> Repository:
        return Repository(self._folder / f"{project_id}.git")

    @contextmanager
    def using(self, project_id: str) -> Iterator[Mirror]:
        with self._lock:
            if project_id not in self._by_project:
                self._by_project[project_id] = Mirror(Repository.create(self.repository(project_id).path))
            mirror = self._by_project[project_id]
            mirror.users += 1
        try:
            yield mirror
        finally:
            with self._lock:
                mirror.users, mirror.last_used = mirror.users - 1, time.monotonic()

    def drop_idle(self, drop_checkouts: Callable[[Repository], None]) -> None:
        with self._lock:
            idle = [mirror for mirror in self._by_project.values() if not mirror.users]
            for rank, mirror in enumerate(sorted(idle, key=lambda each: -each.last_used)):
                if rank >= KEPT_IDLE or time.monotonic() > mirror.last_used + IDLE_SECONDS:
                    del self._by_project[mirror.repository.path.stem]
                    drop_checkouts(mirror.repository)
                    remove_folder(mirror.repository.path)

    def pack_crowded(self) -> None:
        """Jobs go on meanwhile. It is for the thread that drops mirrors, so that none goes while it is packed."""
        with self._lock:
            repositories = [mirror.repository for mirror in self._by_project.values()]
        for repository in filter(Repository.is_crowded, repositories):
            repository.repack()
