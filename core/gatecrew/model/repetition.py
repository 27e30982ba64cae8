"""Weak models repeat themselves until the context is full, which can take an hour and is all paid for."""

import re

from gatecrew.model.call_markup import CALL_OPENING

_LOOP_CHARACTERS = 4000
# A file that is written in a plain-text call may repeat itself for good reason.
_LOOP_CHARACTERS_IN_CALLS = 40_000
_LONGEST_PERIOD = 1000


class WatchedText:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._unexamined = 0
        self.looping = False

    def add(self, piece: str) -> None:
        self._pieces.append(piece)
        self._unexamined += len(piece)
        if self._unexamined >= _LOOP_CHARACTERS // 8:
            self._pieces = [text := self.whole()]
            length = _LOOP_CHARACTERS_IN_CALLS if CALL_OPENING in text else _LOOP_CHARACTERS
            self._unexamined, self.looping = 0, _repeats_itself(text, length)

    def whole(self) -> str:
        return "".join(self._pieces)


def _repeats_itself(text: str, length: int) -> bool:
    tail = re.sub(r"\d+", "0", text[-8 * length :])[-length:]  # Counting up is repeating too.
    return len(tail) == length and any(tail.endswith(tail[:-period]) for period in range(1, _LONGEST_PERIOD))
