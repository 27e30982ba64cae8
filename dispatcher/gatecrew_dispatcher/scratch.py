"""Temporary files in the data folder. What a killed server left is cleared away: it may be a key, or gigabytes."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from gatecrew.rounds import Rounds
from gatecrew_dispatcher.outages import surviving
from gatecrew_dispatcher.settings import Settings

ROUND_SECONDS = 60
_PREFIX = "gatecrew-scratch-"
# A file is made a moment before it is locked.
_GRACE_SECONDS = 10


@contextmanager
def scratch_file(folder: Path, suffix: str = "") -> Iterator[IO[bytes]]:
    with NamedTemporaryFile(prefix=_PREFIX, suffix=suffix, dir=folder) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield file


class ScratchClearer(Rounds):
    def __init__(self, settings: Settings) -> None:
        super().__init__("scratch", first_pause=_GRACE_SECONDS)
        self._settings = settings

    def round(self) -> float:
        for path in (*self._settings.home.glob(f"{_PREFIX}*"), *self._settings.repositories.glob(f"*/{_PREFIX}*")):
            with surviving(f"{path} could not be deleted"), suppress(FileNotFoundError, BlockingIOError):
                _delete_if_abandoned(path)
        return ROUND_SECONDS


def _delete_if_abandoned(path: Path) -> None:
    if path.stat().st_mtime < time.time() - _GRACE_SECONDS:
        with path.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            path.unlink()
