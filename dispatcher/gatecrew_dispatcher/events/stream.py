"""One client's event stream: first what it missed, then what happens."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from anyio.to_thread import run_sync
from sqlalchemy import Select

from gatecrew_dispatcher.events.audience import ACCESS_EVENTS, Audience
from gatecrew_dispatcher.events.hub import Frame, Hub, Inbox
from gatecrew_dispatcher.events.models import Event
from gatecrew_dispatcher.events.reading import visible_events
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.web.paging import Found

KEEP_ALIVE_SECONDS = 15
RECHECK_SECONDS = 60
_CATCH_UP_PAGE = 500


class _Ended(Exception):
    """The token is no longer valid, the project was deleted, or the listener has left it."""


class Stream:
    def __init__(
        self,
        runtime: Runtime,
        hub: Hub,
        look_up: Callable[[], Awaitable[Audience | None]],
        *,
        project_id: str | None,
        after: int | None,
    ) -> None:
        self._runtime, self._hub, self._look_up, self._project_id = runtime, hub, look_up, project_id
        self._latest = hub.latest_id()
        self._cursor = self._latest if after is None else min(after, self._latest)
        self._audience: Audience | None = None
        self._checked = 0.0

    async def text(self) -> AsyncIterator[str]:
        # Subscribed before catching up, so that nothing falls between the two.
        with self._hub.subscribe(self._latest, self._may_show) as inbox:
            try:
                caller = (await self._check_audience()).caller  # A change just before subscribing is in no inbox.
                yield f"event: ready\nid: {self._cursor}\ndata: {{}}\n\n"
                while missed := await run_sync(self._missed, caller):
                    yield await self._shown(missed)
                while text := await self._next(inbox):
                    yield text
            except _Ended:
                return

    async def _next(self, inbox: Inbox) -> str | None:
        # One deadline for all the frames that are for other people, or a busy server would never send a keep-alive.
        due = time.monotonic() + KEEP_ALIVE_SECONDS
        while (left := due - time.monotonic()) > 0:
            try:
                async with asyncio.timeout(left):
                    frames = await inbox.get()
            except TimeoutError:
                frames = ()
            while frames is not None and not inbox.empty():  # A busy stream sends what has gathered in one write.
                frames = None if (more := inbox.get_nowait()) is None else [*frames, *more]
            if frames is None:
                return None
            if text := await self._shown(frames):
                return text
        return ": keep-alive\n\n"

    async def _check_audience(self) -> Audience:
        audience = await self._look_up()
        if not audience or (self._project_id and self._project_id not in audience.projects):
            raise _Ended
        self._audience, self._checked = audience, time.monotonic()
        return audience

    def _sees(self, frame: Frame) -> bool:
        return bool(self._audience and self._audience.sees(frame)) and self._project_id in (None, frame.project_id)

    def _may_show(self, frame: Frame) -> bool:
        """Other projects' live text does not wake it. Any event may follow one that changes the audience."""
        return bool(frame.event) or not self._audience or self._sees(frame)

    def _missed(self, caller: Caller) -> list[Frame]:
        def next_page(query: Select[Found]) -> Select[Found]:
            return query.where(Event.id > self._cursor).order_by(Event.id).limit(_CATCH_UP_PAGE)

        with self._runtime.read() as session:
            events = session.scalars(next_page(visible_events(caller, self._project_id, next_page)))
            return [Frame.of(event) for event in events]

    async def _shown(self, frames: Sequence[Frame]) -> str:
        changed = any(frame.event and frame.event.type.startswith(ACCESS_EVENTS) for frame in frames)
        if changed or time.monotonic() - self._checked > RECHECK_SECONDS:
            await self._check_audience()
        shown = []
        for frame in frames:
            if frame.event:
                if frame.event.id <= self._cursor:
                    continue
                self._cursor = frame.event.id
            if self._sees(frame):
                shown.append(frame.text)
        return "".join(shown)
