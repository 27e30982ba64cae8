"""Fits a conversation to the model that gets it, which after a fallback is not the one that began it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from gatecrew.model.endpoint import Endpoint, Preset
from gatecrew.model.messages import Message, Prompt, Reply, Request, ToolCall, ToolResult, without_thinking

_ORIGIN = "origin"
_IMAGE_LEFT_OUT = "[An image was left out, because this model does not see images.]\n"


def with_origin(reply: Reply, endpoint: Endpoint) -> Reply:
    return reply.model_copy(update={"extra": {**reply.extra, _ORIGIN: _origin(endpoint)}})


def fitted(request: Request, endpoint: Endpoint, *, keep_reasoning: bool = True) -> Request:
    return replace(request, messages=list(_fitted_messages(request, endpoint, keep_reasoning)))


def _origin(endpoint: Endpoint) -> str:
    # Hashed, because a project's members read its steps but may not see its provider.
    return sha256(f"{endpoint.kind} {endpoint.base_url} {endpoint.model}".encode()).hexdigest()[:16]


def _fitted_messages(request: Request, endpoint: Endpoint, keep_reasoning: bool) -> Iterator[Message]:
    origin, new_ids = _origin(endpoint), list[str]()
    for number, message in enumerate(request.messages):
        match message:
            case Reply() if keep_reasoning and message.extra.get(_ORIGIN) == origin:
                extra = {name: value for name, value in message.extra.items() if name != _ORIGIN}
                yield message.model_copy(update={"extra": extra})
            case Reply():
                reply = _adopted(message, number, endpoint.preset)
                new_ids = [call.id for call in reply.calls]
                yield reply
            case ToolResult() if new_ids:
                yield message.model_copy(update={"call_id": new_ids.pop(0)})
            case Prompt() if message.images and not endpoint.sees_images:
                notice = _IMAGE_LEFT_OUT * len(message.images)
                shared = message.shared_length and message.shared_length + len(notice)
                yield Prompt(content=notice + message.content, shared_length=shared)
            case _:
                yield message


def _adopted(reply: Reply, number: int, preset: Preset) -> Reply:
    """Ids are made anew, as nine letters and digits, which every provider takes."""
    calls = tuple(
        ToolCall(
            id=f"c{number:05}{position:03}",
            name=re.sub(r"[^\w-]", "_", call.name, flags=re.ASCII)[:64] or "unnamed",
            arguments=call.arguments,
            extra=preset.demanded_of_calls,
        )
        for position, call in enumerate(reply.calls)
    )
    return Reply(content=without_thinking(reply.content), calls=calls, extra=preset.demanded_of_replies)
