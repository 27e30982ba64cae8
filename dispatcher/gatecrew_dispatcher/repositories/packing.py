"""Packs the projects' loose objects, except while a backup or a download needs their files to stay in place."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from gatecrew.git.repository import Repository
from gatecrew.rounds import Rounds
from gatecrew_dispatcher.outages import surviving

ROUND_SECONDS = 60
INCOMING = "incoming-"
"""How the name of a download's folder begins."""


@contextmanager
def _locked(repository: Repository, mode: int) -> Iterator[None]:
    with (repository.path / "info/attributes").open("r+") as file:
        fcntl.flock(file, mode)
        yield


def left_alone(repository: Repository) -> AbstractContextManager[None]:
    """For whoever reads or adds the objects' files, which must not move meanwhile."""
    return _locked(repository, fcntl.LOCK_SH)


def pack_if_crowded(repository: Repository) -> None:
    with suppress(FileNotFoundError, BlockingIOError):  # Deleted, or in someone else's hands.
        if repository.is_crowded():
            with _locked(repository, fcntl.LOCK_EX | fcntl.LOCK_NB):
                for killed in repository.path.glob(f"{INCOMING}*"):  # A live download would hold the lock.
                    shutil.rmtree(killed, ignore_errors=True)
                repository.repack()


class Packer(Rounds):
    def __init__(self, folder: Path) -> None:
        super().__init__("packer", first_pause=ROUND_SECONDS)
        self._folder = folder

    def round(self) -> float:
        for path in self._folder.glob("*.git"):
            with surviving(f"{path} could not be packed"):
                pack_if_crowded(Repository(path))
        return ROUND_SECONDS
