"""Listens inside a command's network, and hands the socket to the package proxy outside.

bubblewrap runs this file's text as a program, so it imports only the standard library.
"""

import os
import signal
import socket
import sys


def open_bridge(channel_fd: int) -> int:
    """Returns the port at which the command finds the proxy."""
    with socket.socket(fileno=channel_fd) as channel, socket.create_server(("127.0.0.1", 0), backlog=512) as listener:
        socket.send_fds(channel, [b"."], [listener.fileno()])
        return int(listener.getsockname()[1])


def proxy_variables(port: int) -> dict[str, str]:
    names = ("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy", "YARN_HTTP_PROXY", "YARN_HTTPS_PROXY")
    return {**dict.fromkeys(names, f"http://127.0.0.1:{port}"), "NODE_USE_ENV_PROXY": "1"}


def become(argv: list[str], variables: dict[str, str]) -> None:
    # Python ignores these, and an ignored signal stays ignored in the new program.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execve(argv[0], argv, variables)


if __name__ == "__main__":
    become(sys.argv[2:], {**os.environ, **proxy_variables(open_bridge(int(sys.argv[1])))})
