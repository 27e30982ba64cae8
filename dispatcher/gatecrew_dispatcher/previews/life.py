"""One preview from its start to its end, on a thread of its own."""

import asyncio
import logging
import socket
import time
from collections.abc import Mapping
from threading import Thread

from gatecrew.errors import GatecrewError, Stopped
from gatecrew.jobs.assignment import Assignment
from gatecrew.previews import App, AppHost
from gatecrew_dispatcher.previews.gateway import Gateway
from gatecrew_dispatcher.previews.models import LIVE, Preview, PreviewStatus
from gatecrew_dispatcher.previews.passes import Passes
from gatecrew_dispatcher.runtime import Runtime

log = logging.getLogger(__name__)
LOG_CHARACTERS = 200_000
TICK_SECONDS = 0.5
Ending = tuple[PreviewStatus, str]


class Life(Thread):
    def __init__(
        self,
        runtime: Runtime,
        host: AppHost,
        listener: socket.socket,
        assignment: Assignment,
        *,
        first_page: str,
        variables: Mapping[str, str],
    ) -> None:
        super().__init__(name="preview", daemon=True)
        self._runtime, self._host, self._listener, self._id = runtime, host, listener, assignment.attempt_id
        self._connections, far_end = socket.socketpair()
        self._connections.setblocking(False)
        self._app = App(assignment, runtime.repository(assignment.project_id), variables, far_end, self._show)
        self.log = ""
        self.passes = Passes(runtime, self._id)
        self._gateway = Gateway(self.passes, self._connections, first_page)

    def end(self) -> None:
        """Returns when the app's processes are gone."""
        self._app.stop.set()
        self.join()

    def run(self) -> None:
        with self._listener, self._connections, self._app.connections:
            try:
                ending = asyncio.run(self._live())
            except Stopped:
                ending = "stopped", "The server was shut down."  # Anyone else who stops it records that first.
            except GatecrewError as error:
                ending = "failed", str(error)
            except Exception:
                log.exception("A preview broke down")
                ending = "failed", "Gatecrew failed to run it. See the server's log."
        self._record(*ending)

    async def _live(self) -> Ending:
        server = await asyncio.start_server(self._gateway.serve, sock=self._listener)
        app = asyncio.create_task(asyncio.to_thread(self._host.run, self._app))
        watch = asyncio.create_task(self._watch())
        try:
            await asyncio.wait([app, watch], return_when=asyncio.FIRST_COMPLETED)
            return "stopped", (app if app.done() else watch).result()
        finally:
            server.close()
            watch.cancel()
            self._app.stop.set()
            await asyncio.gather(app, watch, return_exceptions=True)

    async def _watch(self) -> str:
        """Returns why the preview should stop."""
        start = asyncio.create_task(self._await_answer())
        idle = self._runtime.settings.preview_idle_seconds
        while await asyncio.to_thread(self._is_wanted):
            if start.done():
                start.result()
                if time.monotonic() - self._gateway.last_visit > idle:
                    return f"Nobody used it for {idle:g} seconds."
            await asyncio.sleep(TICK_SECONDS)
        raise Stopped

    async def _await_answer(self) -> None:
        while not self._app.launched.is_set():
            await asyncio.sleep(0.05)
        seconds = self._runtime.settings.preview_start_seconds
        try:
            async with asyncio.timeout(seconds):
                while not await self._gateway.app_answers():
                    await asyncio.sleep(0.1)
        except TimeoutError:
            remedy = "The run command must serve HTTP on loopback, at the port in $PORT."
            raise GatecrewError(f"The app did not answer within {seconds:g} seconds.", remedy) from None
        self._gateway.last_visit = time.monotonic()
        await asyncio.to_thread(self._record, "running")

    def _is_wanted(self) -> bool:
        """The row goes with its project, and another dispatcher may have stopped it."""
        with self._runtime.read() as session:
            return bool((preview := session.get(Preview, self._id)) and preview.status in LIVE)

    def _record(self, status: PreviewStatus, cause: str | None = None) -> None:
        with self._runtime.write() as tx:
            if preview := tx.session.get(Preview, self._id):
                preview.log = self.log
                preview.become(tx, status, cause)

    def _show(self, text: str) -> None:
        self.log = (self.log + text)[-LOG_CHARACTERS:]
