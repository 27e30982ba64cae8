"""A command's output, in bounded memory."""

import codecs
from collections.abc import Callable

HEAD_BYTES = 24_000
TAIL_BYTES = 40_000


class Output:
    def __init__(self, on_output: Callable[[str], None], live_bytes: int) -> None:
        self._live_bytes = live_bytes
        self._on_output = on_output
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._head = b""
        self._tail = b""
        self._total = 0

    def add(self, chunk: bytes) -> None:
        room = HEAD_BYTES - len(self._head)
        self._head += chunk[:room]
        self._tail = (self._tail + chunk[room:])[-TAIL_BYTES:]
        live_room = self._live_bytes - self._total
        self._total += len(chunk)
        if live_room < 0:
            return
        if text := self._decoder.decode(chunk[:live_room]):
            self._on_output(_storable(text))
        if len(chunk) > live_room:
            self._on_output("\n[The rest is not shown live.]\n")

    def note(self, sentence: str) -> None:
        self.add(f"gatecrew: {sentence}\n".encode(errors="replace"))

    def text(self) -> str:
        left_out = self._total - len(self._head) - len(self._tail)
        gap = f"\n[{left_out} bytes left out]\n".encode() if left_out else b""
        return _storable((self._head + gap + self._tail).decode(errors="replace"))


def _storable(text: str) -> str:
    # PostgreSQL refuses NUL in text.
    return text.replace("\0", "\ufffd")
