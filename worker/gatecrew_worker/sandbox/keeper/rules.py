"""Landlock's rules. Each version of its interface, the ABI, can restrict more."""

import os
import stat
import struct
import sys
from contextlib import suppress

from .kernel import call
from .plan import Confinement

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
TRUNCATION_ABI, TCP_ABI, DEVICE_ABI, SCOPE_ABI, UNIX_SOCKET_ABI = 3, 4, 5, 6, 9

EXECUTE, WRITE_FILE, READ_FILE, READ_FOLDER = 1, 2, 4, 8
MAKE_DEVICES, TRUNCATE, CONTROL_DEVICE, REACH_UNIX_SOCKET = 1 << 6 | 1 << 11, 1 << 14, 1 << 15, 1 << 16
UP_TO_TRUNCATE = (1 << 15) - 1
READ = EXECUTE | READ_FILE | READ_FOLDER
FOR_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE | CONTROL_DEVICE
CONNECT_TCP = 2
SCOPE_SIGNALS_AND_ABSTRACT_SOCKETS = 3

DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
SHARED_PROC = ("self", "cpuinfo", "meminfo", "stat", "loadavg", "uptime", "version", "filesystems", "sys/vm")


def abi() -> int:
    """Zero where there is no Landlock."""
    if sys.platform == "linux":
        with suppress(OSError):
            return call("syscall", CREATE_RULESET, None, 0, 1)
    return 0


def restrict(confinement: Confinement) -> None:
    version, own_namespaces = confinement["abi"], confinement["namespaces"]
    files = UP_TO_TRUNCATE
    files |= CONTROL_DEVICE if version >= DEVICE_ABI else 0
    files |= REACH_UNIX_SOCKET if version >= UNIX_SOCKET_ABI else 0
    network = CONNECT_TCP if version >= TCP_ABI and not own_namespaces else 0
    scopes = SCOPE_SIGNALS_AND_ABSTRACT_SOCKETS if version >= SCOPE_ABI else 0
    ruleset = call("syscall", CREATE_RULESET, struct.pack("3Q", files, network, scopes), 24, 0)
    for paths, access in (
        (confinement["readable"], READ),
        (confinement["listable"], READ_FOLDER),
        (confinement["writable"], files & ~MAKE_DEVICES),
        (DEVICES, FOR_FILES & files),
        (["/proc"] if own_namespaces else [f"/proc/{name}" for name in SHARED_PROC], READ),
        (["/dev/shm"] if own_namespaces else [], files & ~MAKE_DEVICES),
    ):
        for path in paths:
            _allow(ruleset, path, access)
    call("syscall", RESTRICT_SELF, ruleset, 0)


def _allow(ruleset: int, path: str, access: int) -> None:
    with suppress(FileNotFoundError, PermissionError):
        fd = os.open(path, os.O_PATH)
        fitting = access if stat.S_ISDIR(os.fstat(fd).st_mode) else access & FOR_FILES
        call("syscall", ADD_RULE, ruleset, 1, struct.pack("=Qi", fitting, fd), 0)
        os.close(fd)
