"""A file as it arrives in a form."""

from pathlib import PurePath
from typing import NamedTuple

from fastapi import UploadFile

from gatecrew.errors import TooLarge
from gatecrew.text import one_line
from gatecrew_dispatcher.uploads.images import SUFFIXES, as_jpeg
from gatecrew_dispatcher.uploads.reading import MAX_UPLOAD_BYTES, text_of

MAX_FORM_BYTES = MAX_UPLOAD_BYTES + 2**16


class Received(NamedTuple):
    name: str
    size: int
    text: str
    is_image: bool
    content: bytes


def receive(file: UploadFile, *, any_text: bool = False) -> Received:
    """With `any_text`, also code, logs and data, whatever their names end in."""
    name = one_line((file.filename or "").replace("\\", "/").rpartition("/")[2], 255) or "upload"
    if len(content := file.file.read()) > MAX_UPLOAD_BYTES:
        raise TooLarge("The file has over 20 MiB.", "Upload the parts that matter.", field="file")
    suffix = PurePath(file.filename or "").suffix.strip().lower()
    if suffix in SUFFIXES:
        return Received(name, len(content), "", True, as_jpeg(name, content))
    read_as = ".txt" if any_text and suffix not in (".pdf", ".docx") else suffix
    return Received(name, len(content), text_of(name, read_as, content), False, content)
