"""Without a network namespace, lets a command reach the servers that it started itself, and no others.

seccomp hands us its `socket` and `connect` calls. We make the sockets and the connections ourselves, because a
command could change the address between our reading it and the kernel's.
"""

import errno
import fcntl
import os
import socket
import struct
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from itertools import islice, takewhile
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from .rules import UNIX_SOCKET_ABI
from .seccomp import MACHINES

RECEIVE, SEND, ADD_FD = 0xC0502100, 0xC0182101, 0x40182103
REPLACE_FD, RETURN_FD, CONTINUE = 1, 2, 1
LISTENING = "0A"
# Not all of 127/8: Docker forwards one such address to its name server.
LOCAL = {ip_address(address) for address in ("127.0.0.1", "0.0.0.0", "::1", "::")}


class Request(NamedTuple):
    id: int
    pid: int
    number: int
    first: int
    second: int
    third: int


class Loopback:
    def __init__(self, listener: int, abi: int, proxy_port: int | None) -> None:
        self._listener = listener
        self._unix_governed = abi >= UNIX_SOCKET_ABI
        self._proxy_port = proxy_port
        self._own_inodes: set[int] = set()

    def fileno(self) -> int:
        return self._listener

    def answer_next(self) -> None:
        message = bytearray(80)
        # The caller may have died since it asked.
        with suppress(FileNotFoundError, InterruptedError):
            fcntl.ioctl(self._listener, RECEIVE, message)
            request = Request(*struct.unpack("QI4xi12x3Q24x", message))
            # A connection waits while the server's backlog is full.
            Thread(target=self._answer, args=[request], daemon=True).start()

    def _answer(self, request: Request) -> None:
        try:
            if request.number == MACHINES[os.uname().machine].socket:
                self._open(request)
            else:
                self._connect(request)
        except (OSError, ValueError, OverflowError, struct.error) as error:
            self._reply(request, error=getattr(error, "errno", None) or errno.EINVAL)

    def _open(self, request: Request) -> None:
        family, kind, protocol = request.first, request.second, request.third
        if kind & 0xF != socket.SOCK_STREAM or protocol not in (0, socket.IPPROTO_TCP):
            raise OSError(errno.EACCES, "Only TCP is open.")
        with self._new_socket(family) as made:
            self._hand_over(request, made, kind, RETURN_FD)

    def _connect(self, request: Request) -> None:
        process, fd = Path(f"/proc/{request.pid}"), request.first
        if (process / f"fd/{fd}").stat().st_ino not in self._own_inodes:
            # Landlock judges a Unix socket, and refuses a TCP one that was swapped in after our look.
            if self._unix_governed:
                return self._reply(request, flags=CONTINUE)
            raise OSError(errno.EACCES, "Not a TCP socket.")
        with (process / "mem").open("rb", buffering=0) as memory:
            address = os.pread(memory.fileno(), min(request.third, 28), request.second)
        (family,), (port,) = struct.unpack_from("H", address), struct.unpack_from("!H", address, 2)
        host = ip_address(address[8:24] if family == socket.AF_INET6 else address[4:8])
        if ((isinstance(host, IPv6Address) and host.ipv4_mapped) or host) not in LOCAL:
            raise OSError(errno.ENETUNREACH, "Not loopback.")
        if port != self._proxy_port and not self._is_own(port):
            raise OSError(errno.ECONNREFUSED, "Not the command's own server.")
        flags = int((process / f"fdinfo/{fd}").read_text().split("flags:")[1].split()[0], 8)
        with self._new_socket(family) as made:
            made.connect((str(host), port))
            self._hand_over(request, made, flags, REPLACE_FD, fd)
        return self._reply(request)

    def _new_socket(self, family: int) -> socket.socket:
        if family not in (socket.AF_INET, socket.AF_INET6):
            raise OSError(errno.EAFNOSUPPORT, "Not an internet address.")
        made = socket.socket(family)
        # Undoing this takes a capability, so a server on 0.0.0.0 stays out of other machines' reach.
        made.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
        self._own_inodes.add(os.fstat(made.fileno()).st_ino)
        return made

    def _is_own(self, port: int) -> bool:
        listeners = set()
        for table in ("tcp", "tcp6"):
            with suppress(FileNotFoundError), Path("/proc/net", table).open() as lines:
                # The kernel lists the listening sockets first.
                rows = takewhile(lambda row: row[3] == LISTENING, map(str.split, islice(lines, 1, None)))
                listeners |= {int(row[9]) for row in rows if row[1].endswith(f":{port:04X}")}
        return bool(listeners) and listeners <= self._own_inodes

    def _hand_over(self, request: Request, made: socket.socket, flags: int, how: int, fd: int = 0) -> None:
        made.setblocking(not flags & os.O_NONBLOCK)
        # A mutable buffer, with which ioctl lets other threads run.
        message = bytearray(struct.pack("Q4I", request.id, how, made.fileno(), fd, flags & os.O_CLOEXEC))
        fcntl.ioctl(self._listener, ADD_FD, message)

    def _reply(self, request: Request, *, error: int = 0, flags: int = 0) -> None:
        with suppress(OSError):
            fcntl.ioctl(self._listener, SEND, struct.pack("QqiI", request.id, 0, -error, flags))
