"""The ZIP file of a backup or an export. No name in it ever becomes a path: parts are asked for, never extracted."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import ValidationError

from gatecrew.errors import InvalidInput
from gatecrew.text import one_line

_LONGEST_READ = 16 * 2**20
_ENCRYPTED = 1


def damaged(cause: object) -> InvalidInput:
    message = f"The archive cannot be used: {one_line(str(cause), 300).rstrip('.')}."
    return InvalidInput(message, "Nothing was changed. Use an intact copy.", code="damaged_archive")


class _CappedReads(io.BufferedReader):
    """`ZipFile` reads its whole table of contents at once, however large the file says that it is."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _LONGEST_READ:
            raise damaged("it has too many parts")
        return super().read(size)


@contextmanager
def reading(file: Path) -> Iterator[ZipFile]:
    """A part's checksum is verified when it has been read to its end."""
    with _CappedReads(io.FileIO(file)) as content:
        try:
            with ZipFile(content) as archive:
                for each in archive.infolist():
                    # Other methods unpack without a bound on memory.
                    if each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or each.flag_bits & _ENCRYPTED:
                        raise damaged("it was packed by another program")
                    if each.header_offset < 0:
                        raise damaged("its beginning is missing")
                yield archive
        except ValidationError as error:
            first = error.errors()[0]
            raise damaged(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
            raise damaged(error) from None


def part(archive: ZipFile, name: str) -> IO[bytes]:
    try:
        return archive.open(name)
    except KeyError:
        raise damaged(f"it has no {name}") from None


def whole_part(archive: ZipFile, name: str, limit: int) -> bytes:
    with part(archive, name) as content:
        if archive.getinfo(name).file_size > limit:
            raise damaged(f"its {name} has over {limit // 2**20} MiB")
        return b"".join(iter(lambda: content.read(2**20), b""))


def writing(file: IO[bytes]) -> ZipFile:
    return ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3)


def new_part(archive: ZipFile, name: str) -> IO[bytes]:
    return archive.open(name, "w", force_zip64=True)
