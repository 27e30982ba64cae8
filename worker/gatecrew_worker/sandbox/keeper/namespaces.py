"""What Landlock cannot give: a private network and process table, and files whose modes cannot be changed."""

import fcntl
import os
import socket
import struct
from pathlib import Path

from .kernel import call
from .plan import NOBODY

NEW_MOUNTS, NEW_IPC, NEW_USERS, NEW_PIDS, NEW_NETWORK = 0x20000, 0x8000000, 0x10000000, 0x20000000, 0x40000000
NO_SUID_OR_DEVICES, NO_EXEC, BIND_TREE, PRIVATE_TREE = 0x6, 0x8, 0x5000, 0x44000
MOUNT_SETATTR, AT_FDCWD, AT_RECURSIVE, READ_ONLY = 442, -100, 0x8000, 1
SET_INTERFACE_FLAGS, INTERFACE_UP = 0x8914, 1


def enter() -> None:
    """The caller's next child is the first process of the new process table."""
    user, group = os.getuid(), os.getgid()
    call("unshare", NEW_USERS | NEW_NETWORK | NEW_PIDS | NEW_IPC)
    Path("/proc/self/setgroups").write_bytes(b"deny")
    Path("/proc/self/uid_map").write_bytes(b"%d %d 1" % (user or NOBODY, user))
    Path("/proc/self/gid_map").write_bytes(b"%d %d 1" % (group or NOBODY, group))
    with socket.socket() as handle:
        fcntl.ioctl(handle, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", INTERFACE_UP))


def mount_private_view(writable: list[str]) -> None:
    call("unshare", NEW_MOUNTS)
    call("mount", None, b"/", None, PRIVATE_TREE, None)
    call("mount", b"proc", b"/proc", b"proc", NO_SUID_OR_DEVICES | NO_EXEC, None)
    call("syscall", MOUNT_SETATTR, AT_FDCWD, b"/", AT_RECURSIVE, struct.pack("4Q", READ_ONLY, 0, 0, 0), 32)
    for folder in map(os.fsencode, writable):
        call("mount", folder, folder, None, BIND_TREE, None)
        call("syscall", MOUNT_SETATTR, AT_FDCWD, folder, 0, struct.pack("4Q", 0, READ_ONLY, 0, 0), 32)
    call("mount", b"tmpfs", b"/dev/shm", b"tmpfs", NO_SUID_OR_DEVICES, None)
