"""Reads a PDF or Word file on standard input, in a process of its own: a small one can take any time and memory."""

import io
import re
import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress

MAX_SECONDS, MAX_MEMORY_BYTES = 60, 768 * 2**20
DAMAGED, TOO_INVOLVED = 3, 4


def _pdf(content: bytes) -> Iterator[str]:
    from pypdf import PdfReader

    for page in PdfReader(io.BytesIO(content)).pages:
        yield page.extract_text()


def _word(content: bytes) -> Iterator[str]:
    import mammoth

    # As plain HTML, which keeps headings, lists and tables in a form that models read well.
    html = mammoth.convert_to_html(io.BytesIO(content), convert_image=lambda _: []).value
    if re.sub("<[^>]*>", "", html).strip():
        yield html


def main(suffix: str, room: int) -> int:
    """Prints the text, stopping soon after `room` characters, or else why it could not be read."""
    signal.alarm(MAX_SECONDS)  # The server, which also keeps the time, may be killed.
    with suppress(ValueError):  # macOS, or a lower limit that is already set.
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    parts, code = [], 0
    try:
        for part in (_pdf if suffix == ".pdf" else _word)(sys.stdin.buffer.read()):
            parts.append(part[: room + 1])
            if (room := room - len(part)) < 0:
                break
    except MemoryError:
        return TOO_INVOLVED
    except Exception as error:  # Parsers of damaged files raise anything.
        parts, code = [str(error)[:200]], DAMAGED
    sys.stdout.buffer.write("\n\n".join(parts).encode(errors="replace"))
    return code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2])))
