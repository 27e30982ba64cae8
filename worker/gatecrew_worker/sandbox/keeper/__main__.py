"""Forks a keeper for each request on standard input, which spares every command an interpreter's start."""

import os
import signal
import socket
import traceback

from .lifetime import keep


def serve(requests: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while fds := socket.recv_fds(requests, 1, 4)[1]:
        if os.fork() == 0:
            try:
                channel, source, output, *bridge = fds
                for fd in fds:
                    os.set_inheritable(fd, False)
                os.dup2(source, 0)
                os.dup2(output, 1)
                os.dup2(output, 2)
                keep(socket.socket(fileno=channel), bridge[0] if bridge else None)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(0)
        for fd in fds:
            os.close(fd)


if __name__ == "__main__":
    serve(socket.socket(fileno=0))
