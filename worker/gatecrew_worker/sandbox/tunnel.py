"""A container's first program, and the line between it and the worker.

Only standard input and output pass into a container without a network on every kind of engine, so connections to the
proxy travel over them. This file's text is run as a program, so it imports only the standard library.
"""

import base64
import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from threading import Lock, Thread

EXIT = 0
"""The number on the line that carries the exit code. Connections count from 1."""


def parse(line: bytes) -> tuple[int, bytes]:
    number, _, data = line.partition(b" ")
    return int(number), base64.b64decode(data)


class Tunnel:
    """One end. Each line holds a connection's number and a piece of its data; an empty piece closes it."""

    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write
        self._writing = Lock()
        self._connections: dict[int, socket.socket] = {}

    def send(self, number: int, data: bytes) -> None:
        with self._writing:
            self._write(b"%d %s\n" % (number, base64.b64encode(data)))

    def add(self, number: int, connection: socket.socket) -> None:
        self._connections[number] = connection
        Thread(target=self._forward, args=[number, connection], daemon=True).start()

    def deliver(self, number: int, data: bytes) -> None:
        with suppress(KeyError, OSError):
            if data:
                self._connections[number].sendall(data)
            else:
                self._connections[number].shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        for number in list(self._connections):
            self.deliver(number, b"")

    def _forward(self, number: int, connection: socket.socket) -> None:
        with connection, suppress(OSError):
            while data := connection.recv(1 << 16):
                self.send(number, data)
        self._connections.pop(number, None)
        with suppress(OSError):
            self.send(number, b"")


def _write_out(line: bytes) -> None:
    sys.stdout.buffer.write(line)
    sys.stdout.buffer.flush()


def _accept(listener: socket.socket, tunnel: Tunnel) -> None:
    for number in count(1):
        tunnel.add(number, listener.accept()[0])


def _follow_worker(tunnel: Tunnel) -> None:
    """Input ends when the worker lets go or is killed, and the container ends with this process."""
    for line in sys.stdin.buffer:
        tunnel.deliver(*parse(line))
    os._exit(1)


def main() -> None:
    plan, tunnel = json.loads(sys.stdin.buffer.readline()), Tunnel(_write_out)
    if port := plan["proxy_port"]:
        listener = socket.create_server(("127.0.0.1", port), backlog=512)
        Thread(target=_accept, args=[listener, tunnel], daemon=True).start()
    Thread(target=_follow_worker, args=[tunnel], daemon=True).start()
    code = subprocess.call(
        [shutil.which("bash") or "/bin/sh", *plan["arguments"]],
        env={**os.environ, **plan["variables"]},
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        start_new_session=True,
    )
    tunnel.send(EXIT, b"%d" % (code if code >= 0 else 128 - code))
    os._exit(0)


if __name__ == "__main__":
    main()
