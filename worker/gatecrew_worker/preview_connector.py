"""Inside a preview's sandbox: runs the app, and joins it to the connections that arrive on standard input.

Connections are only handed in, so the app gains no way out. This file's text is run as a program, so it imports only
the standard library.
"""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from threading import Thread


def accept(channel: socket.socket, port: int) -> None:
    while fds := socket.recv_fds(channel, 1, 1)[1]:
        Thread(target=join, args=[socket.socket(fileno=fds[0]), port], daemon=True).start()


def join(visitor: socket.socket, port: int) -> None:
    with visitor:
        # A server on `localhost` may have chosen either.
        for host in ("127.0.0.1", "::1"):
            with suppress(OSError), socket.create_connection((host, port)) as app:
                upload = Thread(target=carry, args=[visitor, app], daemon=True)
                upload.start()
                carry(app, visitor)
                upload.join()
                return


def carry(source: socket.socket, destination: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(1 << 16):
            destination.sendall(data)
    with suppress(OSError):
        destination.shutdown(socket.SHUT_RDWR)


def main(argv: list[str]) -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    Thread(target=accept, args=[socket.socket(fileno=os.dup(0)), port], daemon=True).start()
    # An input that stays open, since development servers take its end for the order to quit.
    with subprocess.Popen(argv, stdin=subprocess.PIPE, env={**os.environ, "PORT": str(port)}) as app:
        code = app.wait()
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    os._exit(main(sys.argv[1:]))
