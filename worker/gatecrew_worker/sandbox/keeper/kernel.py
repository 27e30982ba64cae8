"""The Linux calls that Python 3.11 lacks."""

import ctypes
import os
import struct

SET_PDEATHSIG = 1
SET_CHILD_SUBREAPER = 36
SET_NO_NEW_PRIVS = 38
CAPABILITY_VERSION_3 = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: int | bytes | None) -> int:
    # Variadic functions read whole registers, and ctypes would pass an int as half of one.
    widened = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(_libc, function)(*widened)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def prctl(option: int, value: int) -> None:
    call("prctl", option, value, 0, 0, 0)


def drop_privileges() -> None:
    """With no new privileges, even root does not get its capabilities back by starting a program."""
    prctl(SET_NO_NEW_PRIVS, 1)
    call("capset", struct.pack("Ii", CAPABILITY_VERSION_3, 0), bytes(24))
