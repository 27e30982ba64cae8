"""One attempt's connection to one server. It lasts between calls, since some servers, such as a browser, keep state."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Thread

import anyio
from mcp import Client

from gatecrew.granted_tools import ToolAnswer
from gatecrew.model.messages import Json
from gatecrew_dispatcher.tool_servers.client import call_tool, cause_of, connected
from gatecrew_dispatcher.tool_servers.target import Target

_LOOK_SECONDS = 0.5


class Connection:
    def __init__(self, target: Target, is_wanted: Callable[[], bool]) -> None:
        self.target = target
        self.ended: Future[ToolAnswer] = Future()
        """With the answer to a call that is still open then."""
        self._is_wanted = is_wanted
        self._closing = False
        self._ready: Future[tuple[asyncio.AbstractEventLoop, Client]] = Future()
        Thread(target=self._live, name="tool-server", daemon=True).start()

    @property
    def is_open(self) -> bool:
        return not (self._closing or self.ended.done())

    def close(self) -> None:
        self._closing = True

    def call(self, tool: str, arguments: Json) -> ToolAnswer:
        """After anything but the server's own answer, the connection is closed, and the next call makes a new one."""
        try:
            if self._wait_for(self._ready):
                loop, client = self._ready.result()
                called = asyncio.run_coroutine_threadsafe(call_tool(client, self.target, tool, arguments), loop)
                if self._wait_for(called):
                    return called.result()
            return self.ended.result()
        except Exception as error:
            self.close()
            return self._failure(error)

    def _wait_for(self, future: Future) -> bool:  # type: ignore[type-arg]
        if not wait([future, self.ended], self.target.seconds, FIRST_COMPLETED).done:
            raise TimeoutError
        if future.done() and not future.cancelled() and not future.exception():
            return True
        # The transport's fault says more than the "connection closed" that a call gets.
        if not wait([self.ended], _LOOK_SECONDS).done:
            future.result()
        return False

    def _failure(self, error: Exception) -> ToolAnswer:
        outcome = "timed_out" if isinstance(error, TimeoutError) else "unreachable"
        return ToolAnswer(outcome=outcome, text=cause_of(self.target, error))

    def _live(self) -> None:
        try:
            anyio.run(self._stay_connected)
        except Exception as error:
            if not self.ended.done():
                self.ended.set_result(self._failure(error))

    async def _stay_connected(self) -> None:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._connect)
            while not self._closing and await anyio.to_thread.run_sync(self._is_wanted):
                await anyio.sleep(_LOOK_SECONDS)
            self.ended.set_result(ToolAnswer(outcome="cancelled", text="The call was cancelled."))
            tasks.cancel_scope.cancel()

    async def _connect(self) -> None:
        with open(os.devnull, "w") as errors:  # noqa: PTH123
            async with connected(self.target, errors) as client:
                self._ready.set_result((asyncio.get_running_loop(), client))
                await anyio.sleep_forever()
