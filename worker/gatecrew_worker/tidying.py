"""Keeps a separate worker's disk level, however many projects it has served."""

import logging
import time

from gatecrew.errors import GatecrewError
from gatecrew.rounds import Rounds
from gatecrew_worker.mirrors import Mirrors
from gatecrew_worker.performer import Performer

log = logging.getLogger(__name__)
ROUND_SECONDS, SETUPS_SECONDS = 10, 3600


class Tidier(Rounds):
    def __init__(self, mirrors: Mirrors, performer: Performer) -> None:
        super().__init__("tidier", first_pause=ROUND_SECONDS)
        self._mirrors, self._performer = mirrors, performer
        self._setups_due = 0.0

    def round(self) -> float:
        try:
            self._mirrors.drop_idle(self._performer.workspaces.forget)
            self._performer.workspaces.drop_leftovers()
            if time.monotonic() >= self._setups_due:
                self._setups_due = time.monotonic() + SETUPS_SECONDS
                self._performer.setups.forget_unused()
            self._mirrors.pack_crowded()
        except (OSError, GatecrewError) as error:
            log.warning("The worker's folder could not be tidied: %s", error)
        return ROUND_SECONDS
