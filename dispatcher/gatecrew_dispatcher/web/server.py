"""uvicorn, which also tells when it is ready and when it begins to close."""

from collections.abc import Callable
from typing import Any

import uvicorn


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None], on_closing: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready, self._on_closing = on_ready, on_closing

    async def startup(self, sockets: Any = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: Any = None) -> None:
        self._on_closing()
        await super().shutdown(sockets)
