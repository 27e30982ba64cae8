"""The order in which one process's writers take their turns."""

import heapq
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from threading import Event, Lock

# For how many seconds a write lets later ones go first. Agents that end together would otherwise go through each
# step together, and all be late for their next model call. People, and agents about to call, wait for nobody.
BEFORE_A_JOB, AFTER_A_JOB, IN_THE_BACKGROUND = 0.1, 0.3, 0.6


class Turns:
    """A lock that goes to whoever is due first, so that a patient writer is passed over but never starved."""

    def __init__(self) -> None:
        self._guard = Lock()
        self._taken = False
        self._waiting: list[tuple[float, int, Event]] = []
        self._arrivals = count()

    @contextmanager
    def turn(self, patience: float) -> Iterator[None]:
        called = None
        with self._guard:
            if self._taken:
                place = (time.monotonic() + patience, next(self._arrivals), called := Event())
                heapq.heappush(self._waiting, place)
            self._taken = True
        try:
            if called:
                called.wait()
            yield
        finally:
            with self._guard:
                if called and not called.is_set():  # A signal ended the wait.
                    self._waiting.remove(place)
                    heapq.heapify(self._waiting)
                elif self._waiting:
                    heapq.heappop(self._waiting)[2].set()
                else:
                    self._taken = False
