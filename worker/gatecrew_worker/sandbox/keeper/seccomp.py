"""Closes the kinds of socket that neither Landlock nor a network namespace governs."""

import ctypes
import errno
import os
import socket
import struct
from typing import NamedTuple

from .kernel import call
from .plan import Confinement
from .rules import UNIX_SOCKET_ABI


class Machine(NamedTuple):
    """The architecture's code, and its numbers for system calls."""

    code: int
    seccomp: int
    socket: int
    socketpair: int
    connect: int
    sendto: int
    sendmsg: int
    sendmmsg: int
    keyrings: tuple[int, ...]


MACHINES = {
    "x86_64": Machine(0xC000003E, 317, 41, 53, 42, 44, 46, 307, (248, 249, 250)),
    "aarch64": Machine(0xC00000B7, 277, 198, 199, 203, 206, 211, 269, (217, 218, 219)),
}
IO_URING_SETUP, X32_CALLS, FAST_OPEN, AF_NETLINK = 425, 0x40000000, 0x20000000, 16
SET_FILTER, WITH_LISTENER = 1, 1 << 3 | 1 << 5
LOAD, AND, IF_EQUAL, IF_ANY_BIT, RETURN = 0x20, 0x54, 0x15, 0x45, 0x06
NUMBER, ARCHITECTURE = 0, 4

Program = list[tuple[int, int, int, int]]
ALLOW: Program = [(RETURN, 0, 0, 0x7FFF0000)]
ASK_KEEPER: Program = [(RETURN, 0, 0, 0x7FC00000)]
REFUSE: Program = [(RETURN, 0, 0, 0x50000 | errno.EACCES)]
ABSENT: Program = [(RETURN, 0, 0, 0x50000 | errno.ENOSYS)]


def install(confinement: Confinement) -> int | None:
    """Without namespaces, returns the listener on which the keeper is asked about sockets."""
    machine = MACHINES[os.uname().machine]
    shared_network = not confinement["namespaces"]
    program = _program(machine, shared_network=shared_network, unix_governed=confinement["abi"] >= UNIX_SOCKET_ABI)
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in program))
    header = struct.pack("HP", len(program), ctypes.addressof(code))
    listener = call("syscall", machine.seccomp, SET_FILTER, WITH_LISTENER if shared_network else 0, header)
    return listener if shared_network else None


def _program(machine: Machine, *, shared_network: bool, unix_governed: bool) -> Program:
    unix = ALLOW if unix_governed else REFUSE
    internet = ASK_KEEPER if shared_network else ALLOW
    # The routing family lists interfaces, which resolvers and Node ask for.
    routing = _switch(_argument(2), {0: ALLOW}, REFUSE)
    families = {socket.AF_UNIX.value: unix, socket.AF_INET: internet, socket.AF_INET6: internet, AF_NETLINK: routing}
    # One of a pair of datagram sockets can still send to any named socket.
    kind = [*_argument(1), (AND, 0, 0, 0xF)]
    pairs = _switch(kind, {socket.SOCK_STREAM: ALLOW, socket.SOCK_SEQPACKET: ALLOW}, unix)
    calls = {
        machine.socket: _switch(_argument(0), families, REFUSE),
        machine.socketpair: _switch(_argument(0), {socket.AF_UNIX: pairs}, REFUSE),
        # io_uring opens sockets without the calls above, and keyrings hold the user's secrets.
        **dict.fromkeys((IO_URING_SETUP, *machine.keyrings), ABSENT),
    }
    if shared_network:
        calls[machine.connect] = ASK_KEEPER
        # TCP Fast Open connects by sending.
        for number, flags in ((machine.sendto, 3), (machine.sendmsg, 2), (machine.sendmmsg, 3)):
            calls[number] = [*_argument(flags), (IF_ANY_BIT, 0, 1, FAST_OPEN), *REFUSE, *ALLOW]
    native = _switch([(LOAD, 0, 0, NUMBER), (IF_ANY_BIT, 0, 1, X32_CALLS), *ABSENT], calls, ALLOW)
    return _switch([(LOAD, 0, 0, ARCHITECTURE)], {machine.code: native}, ABSENT)


def _argument(index: int) -> Program:
    return [(LOAD, 0, 0, 16 + 8 * index)]


def _switch(load: Program, cases: dict[int, Program], otherwise: Program) -> Program:
    """Every case must end by returning."""
    steps = [step for value, case in cases.items() for step in ((IF_EQUAL, 0, len(case), value), *case)]
    return [*load, *steps, *otherwise]
