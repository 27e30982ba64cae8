"""A preview's origin. It lets members through to the app, one request to a connection, streaming both ways."""

import asyncio
import socket
import time
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from urllib.parse import quote

from gatecrew_dispatcher.previews.heads import Head
from gatecrew_dispatcher.previews.passes import COOKIE_PREFIX, ENTRANCE, Passes, Visitor

HEAD_SECONDS = 30
RECHECK_SECONDS = 2
MOST_CONNECTIONS = 200
_BROKEN = (OSError, ValueError, EOFError, asyncio.LimitOverrunError)
_OPEN_AGAIN = "Open this preview from Gatecrew, or with `gatecrew preview open`."


class Gateway:
    def __init__(self, passes: Passes, connections: socket.socket, first_page: str) -> None:
        self.last_visit = time.monotonic()
        self._passes, self._connections = passes, connections
        self._first_page = "/" + quote(first_page.removeprefix("/"), safe="/?&=%#:@+,;")
        self._open = 0

    async def app_answers(self) -> bool:
        with suppress(*_BROKEN):
            async with self._app() as (reader, writer):
                page = self._first_page.partition("#")[0]
                writer.write(bytes(Head(f"GET {page} HTTP/1.1", [("Host", "localhost"), ("Connection", "close")])))
                return (await Head.read(reader)).first_line.startswith("HTTP/")
        return False

    async def serve(self, reader: StreamReader, writer: StreamWriter) -> None:
        self._open += 1
        try:
            with suppress(*_BROKEN, asyncio.CancelledError):
                if self._open <= MOST_CONNECTIONS:
                    await self._admit(await asyncio.wait_for(Head.read(reader), HEAD_SECONDS), reader, writer)
        finally:
            self._open -= 1
            writer.close()

    async def _admit(self, request: Head, reader: StreamReader, writer: StreamWriter) -> None:
        if request.subject.startswith(ENTRANCE):
            if not (redeemed := self._passes.redeem(request.subject.removeprefix(ENTRANCE))):
                return _answer(writer, 401, f"This link is used up or too old. {_OPEN_AGAIN}")
            location = redeemed[0].origin + self._first_page
            return _answer(writer, 303, "", ("Location", location), ("Set-Cookie", redeemed[1]))
        cookies = [cookie.strip() for line in request.all("Cookie") for cookie in line.split(";")]
        if not (visitor := self._passes.holder(cookies)):
            return _answer(writer, 401, _OPEN_AGAIN)
        if refusal := await self._refusal(request, visitor):
            return _answer(writer, 403, refusal)
        self.last_visit = time.monotonic()
        apps_own = "; ".join(cookie for cookie in cookies if not cookie.startswith(COOKIE_PREFIX))
        request.set("Cookie", *filter(None, [apps_own]))
        request.set("Connection", "Upgrade" if request.all("Upgrade") else "close")
        request.set("X-Forwarded-Proto", visitor.origin.partition(":")[0])
        return await self._forward(request, visitor, reader, writer)

    async def _refusal(self, request: Head, visitor: Visitor) -> str:
        if not await asyncio.to_thread(self._passes.is_member, visitor):
            return "Your sign-in has ended, or you are no longer a member of this project."
        # To a browser, another port is the same site, so it adds our cookie to another preview's requests.
        if set(request.all("Origin")) - {visitor.origin} and request.all("Sec-Fetch-Site") != ["same-origin"]:
            return "Only the preview's own pages may call it."
        # One would outlive the preview, and see the tickets of the next one on this port.
        return "A preview cannot install a service worker." if request.all("Service-Worker") else ""

    async def _forward(self, request: Head, visitor: Visitor, reader: StreamReader, writer: StreamWriter) -> None:
        async with self._app() as (from_app, to_app):
            to_app.write(bytes(request))
            ways = [asyncio.create_task(_carry(reader, to_app)), asyncio.create_task(_respond(from_app, writer))]
            try:
                while not (await asyncio.wait(ways[1:], timeout=RECHECK_SECONDS))[0]:
                    if not await asyncio.to_thread(self._passes.is_member, visitor):
                        break
            finally:
                for way in ways:
                    way.cancel()

    @asynccontextmanager
    async def _app(self) -> AsyncIterator[tuple[StreamReader, StreamWriter]]:
        ours, theirs = socket.socketpair()
        # If it cannot be sent, ours reads as closed, as when the app is not listening.
        with theirs, suppress(OSError):
            socket.send_fds(self._connections, [b"."], [theirs.fileno()])
        reader, writer = await asyncio.open_connection(sock=ours)
        try:
            yield reader, writer
        finally:
            writer.transport.abort()


async def _respond(from_app: StreamReader, writer: StreamWriter) -> None:
    try:
        while (response := await Head.read(from_app)).subject.startswith("1") and response.subject != "101":
            writer.write(b"HTTP/1.1 100 Continue\r\n\r\n" if response.subject == "100" else b"")
    except _BROKEN:
        return _answer(writer, 502, "The app did not answer. It may still be starting; see the preview's logs.")
    response.set("Set-Cookie", *(cookie for cookie in response.all("Set-Cookie") if COOKIE_PREFIX not in cookie))
    response.set("Connection", "Upgrade" if response.subject == "101" else "close")
    response.set("Cross-Origin-Resource-Policy", "same-origin")
    # The next preview on this port must not be answered from this one's cache.
    response.set("Cache-Control", "no-store")
    response.set("Clear-Site-Data")
    writer.write(bytes(response))
    return await _carry(from_app, writer)


async def _carry(source: StreamReader, destination: StreamWriter) -> None:
    with suppress(OSError):
        while data := await source.read(1 << 16):
            destination.write(data)
            await destination.drain()
    with suppress(OSError):
        destination.write_eof()


def _answer(writer: StreamWriter, status: int, text: str, *fields: tuple[str, str]) -> None:
    own = {"Content-Type": "text/plain", "Content-Length": str(len(text)), "Cache-Control": "no-store"}
    head = Head(f"HTTP/1.1 {status} {HTTPStatus(status).phrase}", [*own.items(), ("Connection", "close"), *fields])
    writer.write(bytes(head) + text.encode())
