"""One client's event stream: first what it missed, then what happens."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence

from anyio.to_thread import run_sync
from sqlalchemy import select

from gatecrew.errors import Unauthenticated
from gatecrew_dispatcher.events.audience import ACCESS_EVENTS, Audience, visible_to
from gatecrew_dispatcher.events.hub import Frame, Hub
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
                yield f"event: ready\nid: {self._cursor}\ndata: {{}}\n\n"
                while missed := await run_sync(self._missed):
                    yield await self._shown(missed)
                while True:
                    try:
                        async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                            frames = await inbox.get()
                    except TimeoutError:
                        frames = ()
                    if frames is None:
                        return
                    if (text := await self._shown(frames)) or not frames:
                        yield text or ": keep-alive\n\n"
            except Unauthenticated:
                return

    def _missed(self) -> list[Frame]:
        query = select(Event).where(Event.id > self._cursor, visible_to(self._audience.caller))
        query = query.filter_by(project_id=self._project_id) if self._project_id else query
        with self._runtime.read() as session:
            events = session.scalars(query.order_by(Event.id).limit(_CATCH_UP_PAGE))
            return [Frame.of(EventView.model_validate(event)) for event in events]

    async def _shown(self, frames: Sequence[Frame]) -> str:
        changed = any(frame.event and frame.event.type.startswith(ACCESS_EVENTS) for frame in frames)
        if changed or time.monotonic() - self._checked > RECHECK_SECONDS:
            self._audience, self._checked = await run_sync(Audience.of, self._runtime, self._token), time.monotonic()
        shown = []
        for frame in frames:
            if frame.event:
                if frame.event.id <= self._cursor:
                    continue
                self._cursor = frame.event.id
            if self._audience.sees(frame) and self._project_id in (None, frame.project_id):
                shown.append(frame.text)
        return "".join(shown)
