"""A command's only way out: an HTTP proxy, one per command, that connects to allowed hosts and notes the others."""

import selectors
import socket
from contextlib import suppress
from threading import BoundedSemaphore, Thread
from typing import Self

from .allow_list import WEB_PORTS, AllowList
from .protocol import Serve

MOST_CONNECTIONS = 256
MOST_REFUSALS = 20


class PackageProxy:
    def __init__(self, hosts: AllowList, own: Serve | None = None) -> None:
        self._own = own
        self._hosts = hosts
        self._refused: dict[str, None] = {}
        self._room = BoundedSemaphore(MOST_CONNECTIONS)
        self._channel, self._far_end = socket.socketpair()
        self._thread = Thread(target=self._accept, name="package-proxy", daemon=True)
        self.bridge_fd = self._far_end.fileno()

    @property
    def refused(self) -> tuple[str, ...]:
        return tuple(self._refused)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._far_end.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._far_end.close()
        self._channel.close()

    def _accept(self) -> None:
        _, fds, _, _ = socket.recv_fds(self._channel, 1, 1)
        if not fds:
            return
        with socket.socket(fileno=fds[0]) as listener, selectors.PollSelector() as selector:
            listener.setblocking(False)
            selector.register(listener, selectors.EVENT_READ)
            selector.register(self._channel, selectors.EVENT_READ)
            while all(key.fileobj is listener for key, _ in selector.select()):
                with suppress(OSError):
                    client, _ = listener.accept()
                    if self._room.acquire(blocking=False):
                        Thread(target=self._serve, args=[client], daemon=True).start()
                    else:
                        client.close()

    def _serve(self, client: socket.socket) -> None:
        # The HTTP and TLS modules are slow to import, and only set-up needs them.
        from .relay import relay

        with client, suppress(OSError, ValueError):
            try:
                relay(client, self._admit, self._own)
            finally:
                self._room.release()

    def _admit(self, host: str, port: int) -> bool:
        allowed = self._hosts.allows(host, port)
        if not allowed and len(self._refused) < MOST_REFUSALS:
            self._refused[host[:253] if port in WEB_PORTS else f"{host[:253]}:{port}"] = None
        return allowed
