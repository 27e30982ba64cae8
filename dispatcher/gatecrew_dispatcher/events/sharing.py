"""Dispatchers on one PostgreSQL database pass each other live text and signals, through its notifications."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue
from threading import Thread, current_thread
from typing import Any

from gatecrew.frozen import Frozen
from gatecrew.jobs.dispatcher import Live
from gatecrew_dispatcher.database.base import new_id
from gatecrew_dispatcher.events.hub import Hub, Place
from gatecrew_dispatcher.runtime import Runtime, Topic

log = logging.getLogger(__name__)
_CHANNEL = "gatecrew"
_TOPICS: tuple[Topic, ...] = ("events", "attempts", "deleted")
# A notification holds 8000 bytes, and in JSON a character takes up to six.
_PIECE_CHARACTERS = 1200


class Notice(Frozen):
    sender: str
    signal: tuple[Topic, str] | None = None
    live: tuple[Place, Live] | None = None


class SharedHub(Hub):
    """What is missed during an outage is not repeated: events are also polled for, and live text is only shown."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._name = new_id()
        self._outgoing: SimpleQueue[Notice] = SimpleQueue()
        self._listener = Thread(target=self._listen, name="notices-in", daemon=True)
        for topic in _TOPICS:
            runtime.listen(topic, partial(self._pass_signal_on, topic))

    def start(self) -> None:
        super().start()
        self._listener.start()
        Thread(target=self._notify, name="notices-out", daemon=True).start()

    def show(self, place: Place, pieces: Sequence[Live]) -> None:
        super().show(place, pieces)
        for piece in pieces:
            for start in range(0, len(piece.text) or 1, _PIECE_CHARACTERS):
                part = Live(kind=piece.kind, text=piece.text[start : start + _PIECE_CHARACTERS])
                self._outgoing.put(Notice(sender=self._name, live=(place, part)))

    def _pass_signal_on(self, topic: Topic, key: str) -> None:
        if current_thread() is not self._listener:
            self._outgoing.put(Notice(sender=self._name, signal=(topic, key)))

    def _notify(self) -> None:
        while not self._closed:
            with self._surviving(), self._connection() as connection:
                while not self._closed:
                    connection.execute("SELECT pg_notify(%s, %s)", (_CHANNEL, self._outgoing.get().model_dump_json()))

    def _listen(self) -> None:
        while not self._closed:
            with self._surviving(), self._connection() as connection:
                connection.execute(f"LISTEN {_CHANNEL}")
                for notification in connection.notifies():
                    self._receive(Notice.model_validate_json(notification.payload))

    def _receive(self, notice: Notice) -> None:
        if notice.sender == self._name:
            return
        if notice.signal:
            self._runtime.signal(*notice.signal)
        if notice.live:
            super().show(notice.live[0], [notice.live[1]])

    @contextmanager
    def _connection(self) -> Iterator[Any]:
        with self._runtime.database.engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            try:
                yield connection.connection.driver_connection
            finally:
                connection.invalidate()

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            log.debug("Other dispatchers are out of reach: %s", error)
            time.sleep(1)


def hub_for(runtime: Runtime) -> Hub:
    return Hub(runtime) if runtime.database.is_sqlite else SharedHub(runtime)
