"""A time-out alone lets a server that drips its answer hold an errand for good, and only so many run at once."""

import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Timer
from typing import Any

Watch = Callable[[socket.socket], None]


@contextmanager
def time_limit(seconds: float) -> Iterator[Watch]:
    """Cuts off the sockets that it is given."""

    def cut(connection: socket.socket) -> None:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    with ExitStack() as cleanup:

        def watch(connection: socket.socket) -> None:
            # A copy, because starting TLS detaches the original.
            timer = Timer(seconds, cut, [cleanup.enter_context(connection.dup())])
            timer.daemon = True
            timer.start()
            cleanup.callback(timer.cancel)

        yield watch


@contextmanager
def request_time_limit(seconds: float) -> Iterator[dict[str, Any]]:
    """Gives the `extensions` for an HTTP request. It must open a connection of its own."""
    with time_limit(seconds) as watch:

        def trace(step: str, details: dict[str, Any]) -> None:
            if step.endswith("connect_tcp.complete"):
                watch(details["return_value"].get_extra_info("socket"))

        yield {"trace": trace}
