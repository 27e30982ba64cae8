"""A full disk makes anything fail, in any words, so the disk itself is asked before work is blamed."""

import errno
import shutil
from pathlib import Path

from gatecrew.errors import Outage

LEAST_FREE_BYTES = 8 * 2**20


class DiskFull(Outage):
    code = "disk_full"

    def __init__(self) -> None:
        super().__init__("The disk is full.", "Free some space; the work then goes on by itself.")


def is_full(path: Path) -> bool:
    existing = next(each for each in (path, *path.parents) if each.exists())
    return shutil.disk_usage(existing).free < LEAST_FREE_BYTES


def require_room(*paths: Path) -> None:
    if any(map(is_full, paths)):
        raise DiskFull


def lacks_space(error: BaseException) -> bool:
    return isinstance(error, DiskFull) or (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT))
