"""Puts cached set-up results at their places in a workspace, and takes them away again.

The workspace is model output, so every step works from an open folder and follows no symlink.
"""

import os
import secrets
import shutil
import stat
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from .output import Output
from .protocol import SandboxError

FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


def occupy_places(
    stack: ExitStack, workspace: Path, installed: Mapping[str, Path], output: Output, *, link: bool
) -> dict[str, Path]:
    """Make a symlink or an empty mount point for each place, until `stack` closes. Returns the places made."""
    occupied: dict[str, Path] = {}
    for name, original in sorted(installed.items()):
        place = PurePosixPath(name)
        if place.is_absolute() or not place.parts or ".." in place.parts:
            raise SandboxError(f"{name!r} is not a place inside a workspace.")
        source = original.resolve(strict=True)
        try:
            # A place inside another would be reached through that one's contents, symlinks and all.
            if any(place.is_relative_to(other) for other in occupied):
                raise FileExistsError
            _occupy(stack, _open_parent(stack, workspace, place), place.name, source, link=link)
        except (NotADirectoryError, PermissionError, FileExistsError):
            output.note(f"{place} from set-up is missing, because {place.parent} is not an ordinary writable folder.")
        else:
            occupied[str(place)] = source
    return occupied


def _open_parent(stack: ExitStack, workspace: Path, place: PurePosixPath) -> int:
    parent = os.open(workspace, FOLDER)
    stack.callback(os.close, parent)
    for name in place.parent.parts:
        with suppress(FileExistsError):
            os.mkdir(name, dir_fd=parent)
            stack.callback(_remove_if_empty, parent, name)
        if not stat.S_ISDIR(_mode(parent, name)):
            raise NotADirectoryError
        parent = os.open(name, FOLDER, dir_fd=parent)
        stack.callback(os.close, parent)
    return parent


def _occupy(stack: ExitStack, parent: int, name: str, source: Path, *, link: bool) -> None:
    mode = _mode(parent, name)
    if not link and stat.S_IFMT(mode) == stat.S_IFMT(source.stat().st_mode):
        return
    # Our own link is still there when the server was killed during a command.
    if stat.S_ISLNK(mode) and os.readlink(name, dir_fd=parent) == str(source):
        os.unlink(name, dir_fd=parent)
    elif mode:
        # The cache must win, or a commit could bring its own test runner.
        aside = f".gatecrew-aside-{secrets.token_hex(4)}"
        os.rename(name, aside, src_dir_fd=parent, dst_dir_fd=parent)
        stack.callback(_put_back, parent, aside, name)
    if link:
        os.symlink(source, name, dir_fd=parent)
    elif source.is_dir():
        os.mkdir(name, dir_fd=parent)
    else:
        os.close(os.open(name, os.O_CREAT | os.O_EXCL, 0o600, dir_fd=parent))
    stack.callback(_remove, parent, name)


def _mode(parent: int, name: str) -> int:
    try:
        return os.lstat(name, dir_fd=parent).st_mode
    except FileNotFoundError:
        return 0


def _remove(parent: int, name: str) -> None:
    if stat.S_ISDIR(_mode(parent, name)):
        shutil.rmtree(name, ignore_errors=True, dir_fd=parent)
    else:
        with suppress(OSError):
            os.unlink(name, dir_fd=parent)


def _remove_if_empty(parent: int, name: str) -> None:
    with suppress(OSError):
        os.rmdir(name, dir_fd=parent)


def _put_back(parent: int, aside: str, name: str) -> None:
    with suppress(OSError):
        os.rename(aside, name, src_dir_fd=parent, dst_dir_fd=parent)
