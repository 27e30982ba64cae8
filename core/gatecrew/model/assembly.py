"""What putting a streamed reply together takes in every dialect."""

import re
import time
from abc import ABC, abstractmethod
from typing import Literal

from gatecrew.model.call_markup import CALL_OPENING
from gatecrew.model.faults import ModelFault, PassingFault
from gatecrew.model.messages import Image, Json, Prompt, Reply, Request, ToolCall, Usage

Ending = Literal["whole", "truncated", "filtered", "broken"]

_LOOP_CHARACTERS = 4000
# A file that is written in a plain-text call may repeat itself for good reason.
_LOOP_CHARACTERS_IN_CALLS = 40_000
_LONGEST_PERIOD = 1000
# Both err on the high side, since budgets rest on them.
_BYTES_PER_TOKEN, _TOKENS_PER_IMAGE = 3, 1600


class Assembler(ABC):
    def __init__(self) -> None:
        self._content: list[str] = []
        self._ending: Ending = "broken"
        self._written_bytes = self._unexamined = 0
        self._began = self.progressed_at = time.monotonic()
        self.looping = False
        """Weak models repeat themselves until the context is full, which can take an hour and is all paid for."""

    @abstractmethod
    def add(self, event: Json) -> str:
        """Take one event of the stream; returns the text that it added."""

    @abstractmethod
    def _parts(self) -> tuple[list[ToolCall], Json]:
        """The calls, and what has to be sent back with the reply."""

    @abstractmethod
    def _reported(self, model: str) -> Usage:
        """The provider's own counts so far."""

    def reply(self) -> Reply:
        content = well_formed("".join(self._content))
        if self.looping:
            return Reply(content=content, truncated=True)
        if self._ending == "broken":
            raise PassingFault("The model's reply broke off before its end.")
        if self._ending == "filtered":
            raise ModelFault("The provider's content filter stopped the reply.", "Reword the request.")
        calls, extra = self._parts()
        return Reply(content=content, calls=tuple(calls), extra=extra, truncated=self._ending == "truncated")

    def usage(self, model: str, request: Request) -> Usage | None:
        """None if there is no sign that the model began."""
        usage, ended = self._reported(model), self._ending != "broken"
        if not (usage.input_tokens or self._written_bytes or ended):
            return None
        counts: Json = {}
        if not usage.input_tokens:
            counts["input_tokens"] = _estimated_input(request)
        if self._written_bytes and not (ended and usage.output_tokens):
            counts["output_tokens"] = max(usage.output_tokens, self._written_bytes // _BYTES_PER_TOKEN + 1)
        return usage.model_copy(update={**counts, "estimated": bool(counts), "seconds": time.monotonic() - self._began})

    def note_progress(self) -> None:
        self.progressed_at = time.monotonic()

    def _count(self, output: str) -> None:
        if output:
            self._written_bytes += len(output.encode(errors="replace"))
            self.note_progress()

    def _say(self, text: str) -> str:
        self._count(text)
        self._content.append(text)
        self._unexamined += len(text)
        if self._unexamined >= _LOOP_CHARACTERS // 8:
            self._content = [said := "".join(self._content)]
            length = _LOOP_CHARACTERS_IN_CALLS if CALL_OPENING in said else _LOOP_CHARACTERS
            self._unexamined, self.looping = 0, _repeats_itself(said, length)
        return well_formed(text)


def _repeats_itself(text: str, length: int) -> bool:
    tail = re.sub(r"\d+", "0", text[-8 * length :])[-length:]  # Counting up is repeating too.
    return len(tail) == length and any(tail.endswith(tail[:-period]) for period in range(1, _LONGEST_PERIOD))


def _estimated_input(request: Request) -> int:
    images: list[Image] = [image for each in request.messages if isinstance(each, Prompt) for image in each.images]
    texts = [
        request.system,
        *(each.model_dump_json(exclude={"images"}) for each in (*request.tools, *request.messages)),
    ]
    return len("".join(texts).encode(errors="replace")) // _BYTES_PER_TOKEN + len(images) * _TOKENS_PER_IMAGE


def well_formed(text: str) -> str:
    """JSON escapes can split a surrogate pair across chunks, or leave half of one."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
