"""The three ways in which providers are spoken to."""

from collections.abc import Callable
from dataclasses import dataclass, field

from gatecrew.model.anthropic_format import AnthropicAssembler, anthropic_body
from gatecrew.model.assembly import Assembler
from gatecrew.model.chat_format import ChatAssembler, chat_body
from gatecrew.model.endpoint import DialectName, Endpoint
from gatecrew.model.messages import Json, Request
from gatecrew.model.responses_format import ResponsesAssembler, responses_body


@dataclass(frozen=True)
class Dialect:
    path: str
    body: Callable[[Request, Endpoint], Json]
    assembler: Callable[[], Assembler]
    vendor: str = "OpenAI"
    models_path: str = "/models"
    headers: dict[str, str] = field(default_factory=dict)


DIALECTS: dict[DialectName, Dialect] = {
    "chat": Dialect("/chat/completions", chat_body, ChatAssembler),
    "responses": Dialect("/responses", responses_body, ResponsesAssembler),
    "anthropic": Dialect(
        "/messages",
        anthropic_body,
        AnthropicAssembler,
        "Anthropic",
        "/models?limit=1000",
        {"anthropic-version": "2026-10-21"},
    ),
}
