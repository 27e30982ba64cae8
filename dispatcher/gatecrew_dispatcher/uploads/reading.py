"""The text of a file that goes with a brief."""

import io
import re
import zipfile
from collections.abc import Iterator

from gatecrew.errors import GatecrewError, InvalidInput, TooLarge

MAX_UPLOAD_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_CHARACTERS = 400_000
"""For all of an iteration's uploads together: the leader reads them at each stage."""


def text_of(name: str, suffix: str, content: bytes) -> str:
    reader = {".pdf": _pdf, ".docx": _word, ".txt": _plain, ".md": _plain, ".markdown": _plain, "": _plain}.get(suffix)
    if not reader:
        raise _unreadable(
            f"{suffix} files cannot be read.", "Save it as text, Markdown, PDF, Word (.docx), PNG or JPEG."
        )
    parts, room = [], MAX_CHARACTERS
    try:
        for part in reader(content):
            if (room := room - len(part)) < 0:
                raise too_much_text()
            parts.append(part)
    except GatecrewError:
        raise
    except Exception as error:  # Parsers of damaged files raise anything.
        raise _unreadable(
            f"{name} is damaged, locked or no {suffix} file ({error}).", "Save it again, without a password."
        ) from None
    text = "\n\n".join(parts).replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff").strip()
    if not text:
        raise _unreadable(f"{name} has no text.", "If it is a scan, run text recognition on it first.")
    return text.encode(errors="replace").decode()


def too_much_text() -> TooLarge:
    return TooLarge(
        f"The uploads would have over {MAX_CHARACTERS:,} characters.", "Upload the parts that matter.", field="file"
    )


def _plain(content: bytes) -> Iterator[str]:
    from charset_normalizer import from_bytes

    if len(content) > 4 * MAX_CHARACTERS:
        raise too_much_text()
    if (text := from_bytes(content).best()) is None or "\0" in str(text):
        raise _unreadable("The file is not text.", "Save it as UTF-8.")
    yield str(text)


def _pdf(content: bytes) -> Iterator[str]:
    from pypdf import PdfReader

    for page in PdfReader(io.BytesIO(content)).pages:
        yield page.extract_text()


def _word(content: bytes) -> Iterator[str]:
    import mammoth

    if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_UNPACKED_BYTES:
        raise TooLarge("The file unpacks to over 100 MiB.", "Remove its images.", field="file")
    # As plain HTML, which keeps headings, lists and tables in a form that models read well.
    html = mammoth.convert_to_html(io.BytesIO(content), convert_image=lambda _: []).value
    if re.sub("<[^>]*>", "", html).strip():
        yield html


def _unreadable(message: str, remedy: str) -> InvalidInput:
    return InvalidInput(message, remedy, code="unreadable_file", field="file")
