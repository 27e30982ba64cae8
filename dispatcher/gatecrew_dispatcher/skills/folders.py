"""An uploaded skill's files, checked and in one form however they arrived."""

import hashlib
import io
import stat
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath, PureWindowsPath
from typing import NamedTuple

from gatecrew.errors import GatecrewError
from gatecrew.skills import (
    SKILL_FILE,
    SkillCard,
    is_litter,
    is_skill_file,
    require_within_limits,
)
from gatecrew.text import one_line
from gatecrew_dispatcher.skills.front_matter import card_of, faulty, instructions_in

MAX_PATH_BYTES = 240


class File(NamedTuple):
    path: str
    content: bytes
    executable: bool = False


@dataclass(frozen=True)
class Folder:
    card: SkillCard
    archive: bytes
    digest: str


def uploaded_folder(content: bytes) -> Folder:
    """From a zip, or a SKILL.md alone."""
    require_within_limits([len(content)])
    return folder_of(unzipped(content) if content.startswith(b"PK") else [File(SKILL_FILE, content)])


def folder_of(given: Iterable[File]) -> Folder:
    files = _from_its_root([file._replace(path=_safe(file.path)) for file in given])
    require_within_limits([len(file.content) for file in files])
    _require_distinct(files)
    files = sorted(map(_normalised, files))
    card = card_of(next(file.content for file in files if file.path == SKILL_FILE).decode())
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for file in files:
            entry = zipfile.ZipInfo(file.path)
            entry.external_attr = (stat.S_IFREG | (0o755 if file.executable else 0o644)) << 16
            archive.writestr(entry, file.content, zipfile.ZIP_DEFLATED)
    # Not of the zip, whose bytes depend on the version of zlib.
    listing = [(file.path, file.executable, hashlib.sha256(file.content).hexdigest()) for file in files]
    return Folder(card, packed.getvalue(), hashlib.sha256(repr(listing).encode()).hexdigest())


def unzipped(content: bytes) -> list[File]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))]
            entries = [each for each in entries if not is_litter(PureWindowsPath(each.filename).parts)]
            require_within_limits([each.file_size for each in entries])
            return [_member(archive, each) for each in entries]
    except GatecrewError:
        raise
    except Exception as error:  # Readers of damaged archives raise anything.
        cause = one_line(str(error), 200)
        raise faulty(f"The zip is damaged or locked ({cause}).", "Make it again, without a password.") from None


def _member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> File:
    mode = entry.external_attr >> 16
    if stat.S_ISLNK(mode):
        raise faulty(f"{one_line(entry.filename, 100)} is a link.", "Put the file itself there.")
    # Only these two are inflated piece by piece, so that an entry which understates its size costs nothing.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise faulty("The zip is compressed in an unusual way.", "Make it again, with Deflate.")
    with archive.open(entry) as member:
        return File(entry.filename, member.read(entry.file_size + 1), bool(mode & stat.S_IXUSR))


def _safe(given: str) -> str:
    path = PureWindowsPath(given)  # Which takes both kinds of slash.
    if path.anchor or ".." in path.parts or not path.parts:
        raise faulty(f"The path {given[:100]!r} leads out of the skill's folder.", "Use paths inside it.")
    if any(not letter.isprintable() and letter != "\u3000" for letter in given) or len(given.encode()) > MAX_PATH_BYTES:
        remedy = f"Use up to {MAX_PATH_BYTES} bytes of printable characters."
        raise faulty(f"The path {given[:100]!r} is not valid.", remedy)
    return path.as_posix()


def _from_its_root(files: list[File]) -> list[File]:
    """People zip the folder as often as its contents."""
    files = [file for file in files if not is_litter(file.path.split("/"))]
    found = [path for file in files if is_skill_file((path := PurePosixPath(file.path)).name)]
    if not found:
        raise faulty(f"There is no {SKILL_FILE} in it.", "Upload a skill's folder.")
    root = min(found, key=lambda path: len(path.parts)).parent
    if stray := next((file.path for file in files if root not in PurePosixPath(file.path).parents), None):
        raise faulty(f"{stray} lies outside the skill's folder, {root}.", "Upload one skill at a time.")
    paths = (str(PurePosixPath(file.path).relative_to(root)) for file in files)
    return [
        file._replace(path=SKILL_FILE if is_skill_file(path) else path) for file, path in zip(files, paths, strict=True)
    ]


def _require_distinct(files: list[File]) -> None:
    taken = {str(folder).casefold() for file in files for folder in PurePosixPath(file.path).parents}
    for file in files:
        if file.path.casefold() in taken:
            raise faulty(f"{file.path} is in it twice.", "Keep one of them.")
        taken.add(file.path.casefold())


def _normalised(file: File) -> File:
    if file.path == SKILL_FILE:
        return File(SKILL_FILE, instructions_in(file.content).encode())
    script = file.content.removeprefix(b"\xef\xbb\xbf")
    # Windows keeps no executable bit, and its line ends would keep a script from starting.
    return File(file.path, script.replace(b"\r\n", b"\n"), True) if script.startswith(b"#!") else file
