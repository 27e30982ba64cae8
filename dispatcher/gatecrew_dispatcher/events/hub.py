"""Fans events and live text out to the open streams. New events are read once, however many streams there are."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event as Flag
from threading import Lock, Thread
from typing import NamedTuple

from sqlalchemy import func, select

from gatecrew.jobs.dispatcher import Live
from gatecrew_dispatcher.events.models import Event
from gatecrew_dispatcher.events.schemas import EventView, LiveView
from gatecrew_dispatcher.jobs.models import Job, JobKind
from gatecrew_dispatcher.outages import surviving
from gatecrew_dispatcher.runtime import Runtime

# Other dispatchers on the same database send no signal, so their events are found by looking.
POLL_SECONDS = 1
TIDY_SECONDS = 10
MAX_BACKLOG = 5000


class Place(NamedTuple):
    job_id: str
    project_id: str
    stage_id: str | None
    task_id: str | None
    job_kind: JobKind


@dataclass(frozen=True)
class Frame:
    """Encoded once for every stream."""

    project_id: str | None
    text: str
    event: EventView | None = None
    tenant_id: str | None = None

    @classmethod
    def of(cls, row: Event) -> "Frame":
        event = EventView.model_validate(row)
        return cls(event.project_id, f"id: {event.id}\ndata: {event.model_dump_json()}\n\n", event, row.tenant_id)

    @classmethod
    def live(cls, place: Place, pieces: Sequence[Live]) -> "Frame":
        view = LiveView(**place._asdict(), pieces=list(pieces))
        return cls(place.project_id, f"event: live\ndata: {view.model_dump_json()}\n\n")


Inbox = asyncio.Queue[Sequence[Frame] | None]
"""None ends the stream: the server is closing, or the reader has fallen too far behind and must resume."""


class Hub:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._lock = Lock()
        self._inboxes: dict[Inbox, Callable[[Frame], bool]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._unsaved: dict[str, tuple[Place, list[Live]]] = {}
        self._committed = Flag()
        self._cursor = 0
        self._closed = False
        runtime.listen("events", lambda _: self._committed.set())
        runtime.listen("attempts", self._forget)

    def start(self) -> None:
        Thread(target=self._pass_events_on, name="events", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._send(None)
        self._committed.set()

    def latest_id(self) -> int:
        with self._runtime.read() as session:
            return session.scalar(select(func.max(Event.id))) or 0

    def show(self, place: Place, pieces: Sequence[Live]) -> None:
        if not pieces:
            return
        with self._lock:
            _, kept = self._unsaved.setdefault(place.job_id, (place, []))
            for piece in pieces:
                if piece.kind == "reset":
                    kept.clear()
                else:
                    kept.append(piece)
            if self._inboxes:
                self._send([Frame.live(place, pieces)])

    @contextmanager
    def subscribe(self, latest_id: int, wants: Callable[[Frame], bool]) -> Iterator[Inbox]:
        """The inbox begins with what running jobs have said so far. Events from before this call are not in it."""
        inbox = Inbox()
        with self._lock:
            if not self._inboxes:
                self._cursor = max(self._cursor, latest_id)  # Nothing was read while nobody listened.
            self._loop = asyncio.get_running_loop()
            begun = [Frame.live(place, [Live(kind="reset"), *kept]) for place, kept in self._unsaved.values()]
            inbox.put_nowait(None if self._closed else begun)
            self._inboxes[inbox] = wants
        try:
            yield inbox
        finally:
            with self._lock:
                del self._inboxes[inbox]

    def _forget(self, job_id: str) -> None:
        with self._lock:
            if ended := self._unsaved.pop(job_id, None):
                self._send([Frame.live(ended[0], [Live(kind="reset")])])

    def _send(self, frames: Sequence[Frame] | None) -> None:
        def deliver(inboxes: Sequence[Inbox]) -> None:
            for inbox in inboxes:
                inbox.put_nowait(frames if inbox.qsize() < MAX_BACKLOG else None)

        wanting = [inbox for inbox, wants in self._inboxes.items() if frames is None or any(map(wants, frames))]
        if self._loop and wanting:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(deliver, wanting)

    def _pass_events_on(self) -> None:
        tidy_at = 0.0
        while not self._closed:
            self._committed.wait(POLL_SECONDS)
            self._committed.clear()
            with surviving("New events could not be read"):
                if self._inboxes:
                    self._pass_on_after(self._cursor)
                if self._unsaved and time.monotonic() > tidy_at:
                    tidy_at = time.monotonic() + TIDY_SECONDS
                    self._forget_ended()

    def _forget_ended(self) -> None:
        """A job's last words may come after the signal of its end, and another dispatcher's signal may be lost."""
        with self._lock:
            shown = set(self._unsaved)
        with self._runtime.read() as session:
            running = set(session.scalars(select(Job.id).filter_by(status="running")))
        for job_id in shown - running:
            self._forget(job_id)

    def _pass_on_after(self, cursor: int) -> None:
        with self._runtime.read() as session:
            events = session.scalars(select(Event).where(Event.id > cursor).order_by(Event.id)).all()
        if events:
            with self._lock:
                self._cursor = max(self._cursor, events[-1].id)
                self._send([Frame.of(event) for event in events])
