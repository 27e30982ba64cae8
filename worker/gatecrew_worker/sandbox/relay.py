"""Carries one proxy request to its host, through the server's own proxy where it has one."""

import base64
import selectors
import socket
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException, parse_headers
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from .protocol import Serve

IDLE_SECONDS = 300
CONNECT_SECONDS = 30
NOT_FORWARDED = {"host", "connection", "proxy-connection", "proxy-authorization", "content-length", "transfer-encoding"}


def relay(client: socket.socket, admit: Callable[[str, int], bool], own: Serve | None) -> None:
    client.settimeout(IDLE_SECONDS)
    try:
        # Unbuffered, so that nothing meant for the tunnel is read here.
        with client.makefile("rb", buffering=0) as stream:
            method, target, _ = stream.readline(8192).decode("ascii").split()
            headers = parse_headers(stream)
        tunnel = method == "CONNECT"
        url = urlsplit(f"https://{target}" if tunnel else target)
        host, port = url.hostname or "", url.port or (443 if tunnel else 80)
    except (ValueError, HTTPException):
        return _answer(client, "400 Bad Request")
    if own and not tunnel and target.startswith("/"):
        return own(client, method, target, headers)
    if not host or not (tunnel or (url.scheme == "http" and method in ("GET", "HEAD"))):
        return _answer(client, "405 Method Not Allowed")
    if not admit(host, port):
        return _answer(client, "403 Not an allowed package host")
    kept = {name: value for name, value in headers.items() if name.lower() not in NOT_FORWARDED}
    try:
        remote = _open_tunnel(host, port) if tunnel else _send_request(method, url, host, port, kept)
    except (OSError, HTTPException):
        return _answer(client, "502 Bad Gateway")
    with remote:
        if tunnel:
            client.sendall(b"HTTP/1.1 200 Connection established\r\n\r\n")
        return _pump(client, remote, both_ways=tunnel)


def _answer(client: socket.socket, status: str) -> None:
    client.sendall(f"HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".encode())


def _next_hop(scheme: str, host: str, port: int) -> tuple[HTTPConnection, dict[str, str] | None]:
    """A connection, and the headers for the server's proxy if that is where it leads."""
    address = getproxies().get(scheme)
    if not address or proxy_bypass(f"{host}:{port}"):
        return HTTPConnection(host, port, timeout=CONNECT_SECONDS), None
    proxy = urlsplit(address if "://" in address else f"http://{address}")
    if proxy.scheme != "http":
        raise OSError("Only an http:// proxy can be chained to.")
    login = base64.b64encode(unquote(f"{proxy.username}:{proxy.password or ''}").encode()).decode()
    headers = {"Proxy-Authorization": f"Basic {login}"} if proxy.username else {}
    return HTTPConnection(proxy.hostname or "", proxy.port or 80, timeout=CONNECT_SECONDS), headers


def _open_tunnel(host: str, port: int) -> socket.socket:
    connection, proxy_headers = _next_hop("https", host, port)
    if proxy_headers is not None:
        connection.set_tunnel(host, port, proxy_headers)
    connection.connect()
    remote: socket.socket = connection.sock
    return remote


def _send_request(method: str, url: SplitResult, host: str, port: int, headers: dict[str, str]) -> socket.socket:
    connection, proxy_headers = _next_hop("http", host, port)
    origin = "" if proxy_headers is None else f"http://{url.netloc.rpartition('@')[2]}"
    target = origin + (url.path or "/") + (f"?{url.query}" if url.query else "")
    connection.request(method, target, headers={**headers, **(proxy_headers or {}), "Connection": "close"})
    remote: socket.socket = connection.sock
    return remote


def _pump(client: socket.socket, remote: socket.socket, *, both_ways: bool) -> None:
    with selectors.PollSelector() as selector:
        selector.register(client, selectors.EVENT_READ, (client, remote))
        selector.register(remote, selectors.EVENT_READ, (remote, client))
        while ready := selector.select(IDLE_SECONDS):
            for key, _ in ready:
                source, destination = key.data
                if not (data := source.recv(1 << 16)):
                    return
                # A second plain request on this connection would not have been checked.
                if both_ways or source is remote:
                    destination.sendall(data)
