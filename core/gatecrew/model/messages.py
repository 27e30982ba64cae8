"""A conversation with a model, in no provider's dialect."""

import json
import re
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Annotated, Any, Protocol

from pydantic import AfterValidator, Field

from gatecrew.errors import Stopped
from gatecrew.frozen import Frozen
from gatecrew.model.faults import ModelFault

Json = dict[str, Any]
# A provider or a worker that reported less than nothing would win its budget back.
_Count = Annotated[int, AfterValidator(lambda count: max(count, 0))]

_THINKING = re.compile(r"\A\s*<think>.*?(?:</think>\s*|\Z)", re.DOTALL)
_LONE_CLOSE = re.compile(r"^</think>[ \t\r]*$\s*", re.MULTILINE)


def without_thinking(content: str) -> str:
    """Some chat templates put the opening tag into the prompt, so that the reply has only the closing one."""
    if block := _THINKING.match(content) or _LONE_CLOSE.search(content):
        before = content[: block.start()]
        quoted = "<think>" in before or before.count("```") % 2 or before.count("<arg") > before.count("</arg")
        return content if quoted else content[block.end() :]
    return content


class Usage(Frozen):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
    """So that a report that is delivered twice counts once."""
    model: str
    input_tokens: _Count = 0
    """Cached tokens included."""
    cached_tokens: _Count = 0
    cache_write_tokens: _Count = 0
    output_tokens: _Count = 0
    seconds: float = 0
    estimated: bool = Field(default=False, exclude=True)
    """The provider gave no full count, so the text's length stands in."""


class ToolCall(Frozen):
    id: str
    name: str
    arguments: str
    """JSON as the model wrote it, which may be malformed."""
    extra: dict[str, Any] = Field(default_factory=dict)

    def parsed(self) -> Json | None:
        try:
            arguments = json.loads(self.arguments)
        except (ValueError, RecursionError):
            return None
        return arguments if isinstance(arguments, dict) else None

    @property
    def valid_arguments(self) -> str:
        """Servers that parse the history would refuse every request after a malformed call."""
        return "{}" if self.parsed() is None else self.arguments


class Reply(Frozen):
    content: str = ""
    calls: tuple[ToolCall, ...] = ()
    extra: dict[str, Any] = Field(default_factory=dict)
    """Reasoning and signatures. Several providers refuse the next request unless they come back unchanged."""
    truncated: bool = False

    @property
    def text(self) -> str:
        return without_thinking(self.content).strip()


class ToolResult(Frozen):
    call_id: str
    content: str
    failed: bool = False


class Image(Frozen):
    media_type: str
    data: str = Field(repr=False)
    """Base64."""

    @property
    def url(self) -> str:
        return f"data:{self.media_type};base64,{self.data}"


class Prompt(Frozen):
    content: str
    images: tuple[Image, ...] = ()
    shared_length: int = 0
    """How many of its first characters other jobs' prompts begin with too, so that a provider can cache them."""


Message = Prompt | Reply | ToolResult


class ToolSpec(Frozen):
    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Request:
    purpose: str
    subject: str
    system: str
    messages: Sequence[Message]
    tools: Sequence[ToolSpec] = ()


@dataclass(frozen=True)
class Listener:
    """How a caller follows and interrupts one request."""

    stop: Event
    deadline: float
    """On the monotonic clock."""
    on_text: Callable[[str], None]
    on_retry: Callable[[str], None]
    """The text so far is void, for the reason given."""
    on_usage: Callable[[Usage], None]

    def raise_if_over(self) -> None:
        if self.stop.is_set():
            raise Stopped
        if time.monotonic() > self.deadline:
            raise ModelFault("Time ran out while the model was answering.", code="time_limit")


class Model(Protocol):
    def complete(self, request: Request, listener: Listener) -> Reply:
        """One whole reply. Raises a `ModelFault` or `Stopped`."""
