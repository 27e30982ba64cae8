import secrets
import select
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest

from sandbox.bench import Bench

OWN_SERVERS = """
import asyncio, http.server, threading, urllib.request
server = http.server.HTTPServer(("", 0), http.server.SimpleHTTPRequestHandler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print("blocking", urllib.request.urlopen(f"http://localhost:{server.server_port}").status)
async def main():
    echo = await asyncio.start_server(lambda _, writer: writer.write(b"hello\\n"), "127.0.0.1", 0)
    reader, _ = await asyncio.open_connection(*echo.sockets[0].getsockname())
    print("async", await reader.readline())
asyncio.run(main())
"""
NODE_SERVER = """
const server = require("http").createServer((_, reply) => reply.end("hello")).listen(0, async () => {
  console.log(await (await fetch("http://127.0.0.1:" + server.address().port)).text()); process.exit() })
"""
ATTEMPTS = """
from socket import *
def beside(port):
    own = create_server(("127.0.0.2", port))
    create_connection(("127.0.0.1", port))
for attempt in (
    lambda: create_connection({tcp!r}),
    lambda: beside({tcp!r}[1]),
    lambda: socket().sendto(b"x", MSG_FASTOPEN, {tcp!r}),
    lambda: socket(AF_INET, SOCK_STREAM, IPPROTO_MPTCP).connect({tcp!r}),
    lambda: socket(AF_INET, SOCK_DGRAM).sendto(b"x", {udp!r}),
    lambda: socket(AF_UNIX).connect({named!r}),
    lambda: socket(AF_UNIX).connect({abstract!r}),
    lambda: socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b"x", {datagram!r}),
):
    try: attempt()
    except OSError: pass
print("tried")
"""


@pytest.fixture
def outside() -> Iterator[dict[str, socket.socket]]:
    with ExitStack() as stack:
        # Short, as a socket's path must be.
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        addresses: dict[str, tuple[int, int, str | tuple[str, int]]] = {
            "tcp": (socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            "udp": (socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            "named": (socket.AF_UNIX, socket.SOCK_STREAM, f"{folder}/stream"),
            "datagram": (socket.AF_UNIX, socket.SOCK_DGRAM, f"{folder}/datagram"),
            "abstract": (socket.AF_UNIX, socket.SOCK_STREAM, f"\0{secrets.token_hex()}"),
        }
        servers = {}
        for name, (family, kind, address) in addresses.items():
            servers[name] = stack.enter_context(socket.socket(family, kind))
            servers[name].bind(address)
            if kind == socket.SOCK_STREAM:
                servers[name].listen()
        yield servers


@pytest.mark.parametrize("set_up", [False, True])
def test_no_socket_of_the_machine_can_be_reached(
    confined: Bench, outside: dict[str, socket.socket], tmp_path: Path, set_up: bool
) -> None:
    source = ATTEMPTS.format(**{name: server.getsockname() for name, server in outside.items()})
    assert confined.python(source, downloads=tmp_path / "downloads" if set_up else None).output == "tried\n"
    assert [name for name, server in outside.items() if select.select([server], [], [], 0)[0]] == []


def test_a_command_reaches_its_own_servers(confined: Bench) -> None:
    output = confined.python(OWN_SERVERS).output
    assert "blocking 200" in output and "async b'hello" in output


def test_node_reaches_its_own_server(confined: Bench) -> None:
    if not shutil.which("node"):
        pytest.skip("needs node")
    assert confined.run(f"node -e '{NODE_SERVER}'").output.endswith("hello\n")


def test_own_unix_sockets_work_or_are_a_stated_limit(confined: Bench) -> None:
    source = "from socket import *; own = create_server('s', family=AF_UNIX); socket(AF_UNIX).connect('s')"
    assert (confined.python(source).exit_code != 0) == ("Unix sockets" in confined.sandbox.limits)
