"""Work that a thread of its own repeats until it is stopped."""

from abc import ABC, abstractmethod
from threading import Event, Thread


class Rounds(ABC):
    def __init__(self, name: str, *, first_pause: float = 0) -> None:
        self._thread = Thread(target=self._repeat, args=[first_pause], name=name, daemon=True)
        self._closing = Event()

    @abstractmethod
    def round(self) -> float:
        """Returns the seconds until the next. An exception would end them all."""

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._closing.set()

    def _repeat(self, pause: float) -> None:
        while not self._closing.wait(pause):
            pause = self.round()
