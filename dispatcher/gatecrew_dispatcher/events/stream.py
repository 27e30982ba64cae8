"""One client's event stream: first what it missed, then what happens."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence

from anyio.to_thread import run_sync
from sqlalchemy import select

from gatecrew.errors import NotFound, Unauthenticated
from gatecrew_dispatcher.events.audience import ACCESS_EVENTS, Audience, visible_to
from gatecrew_dispatcher.events.hub import Frame, Hub, Inbox
from gatecrew_dispatcher.events.models import Event
from gatecrew_dispatcher.events.schemas import EventView
from gatecrew_dispatcher.runtime import Runtime

KEEP_ALIVE_SECONDS = 15
RECHECK_SECONDS = 60
_CATCH_UP_PAGE = 500


class Stream:
    def __init__(
        self, runtime: Runtime, hub: Hub, token: str | None, *, project_id: str | None, after: int | None
    ) -> None:
        self._runtime, self._hub, self._token, self._project_id = runtime, hub, token, project_id
        self._latest = hub.latest_id()
        self._cursor = self._latest if after is None else min(after, self._latest)
        self._audience, self._checked = Audience.of(runtime, token), time.monotonic()

    async def text(self) -> AsyncIterator[str]:
        # Subscribed before catching up, so that nothing falls between the two.
        with self._hub.subscribe(self._latest) as inbox:
            try:
                await self._check_audience()  # A change just before subscribing is in no inbox.
                yield f"event: ready\nid: {self._cursor}\ndata: {{}}\n\n"
                while missed := await run_sync(self._missed):
                    yield await self._shown(missed)
                while text := await self._next(inbox):
                    yield text
            except (Unauthenticated, NotFound):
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
            if frames is None:
                return None
            if text := await self._shown(frames):
                return text
        return ": keep-alive\n\n"

    async def _check_audience(self) -> None:
        self._audience, self._checked = await run_sync(Audience.of, self._runtime, self._token), time.monotonic()
        if self._project_id and self._project_id not in self._audience.projects:
            raise NotFound("The project was deleted, or the listener has left it.")

    def _missed(self) -> list[Frame]:
        query = select(Event).where(Event.id > self._cursor, visible_to(self._audience.caller))
        query = query.filter_by(project_id=self._project_id) if self._project_id else query
        with self._runtime.read() as session:
            events = session.scalars(query.order_by(Event.id).limit(_CATCH_UP_PAGE))
            return [Frame.of(EventView.model_validate(event)) for event in events]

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
            if self._audience.sees(frame) and self._project_id in (None, frame.project_id):
                shown.append(frame.text)
        return "".join(shown)
