"""Results wait on disk until the dispatcher has them, so that they outlast a lost connection and a restart."""

import logging
import os
from pathlib import Path

from pydantic import ConfigDict

from gatecrew.frozen import Frozen
from gatecrew.jobs.dispatcher import Result

log = logging.getLogger(__name__)


class Parcel(Frozen):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    attempt_id: str
    result: Result
    packs: tuple[bytes, ...]
    """The git objects that the result names and the dispatcher lacks."""


class Outbox:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder = folder

    def keep(self, parcel: Parcel) -> None:
        file, draft = self._file(parcel), self._file(parcel).with_suffix(".draft")
        if file.exists():
            return
        try:
            with draft.open("wb") as written:
                written.write(parcel.model_dump_json().encode())
                written.flush()
                os.fsync(written.fileno())
            draft.replace(file)
        except OSError as error:
            draft.unlink(missing_ok=True)
            log.warning("The result of attempt %s is only in memory: %s", parcel.attempt_id, error)

    def discard(self, parcel: Parcel) -> None:
        self._file(parcel).unlink(missing_ok=True)

    def waiting(self) -> list[Parcel]:
        return [Parcel.model_validate_json(file.read_bytes()) for file in sorted(self._folder.glob("*.json"))]

    def _file(self, parcel: Parcel) -> Path:
        return self._folder / f"{parcel.attempt_id}.json"
