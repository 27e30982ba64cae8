"""Gives tool calls to a model that has none of its own."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gatecrew.model.call_markup import CALL_OPENING, RULES, read_calls, written
from gatecrew.model.live_text import Before
from gatecrew.model.messages import (
    Listener,
    Message,
    Model,
    Prompt,
    Reply,
    Request,
    ToolCall,
    ToolResult,
    without_thinking,
)


class TextProtocolModel:
    def __init__(self, model: Model) -> None:
        self._model = model

    def complete(self, request: Request, listener: Listener) -> Reply:
        plain = replace(request, messages=list(_plain_turns(request.messages)), tools=())
        if not request.tools:
            return self._model.complete(plain, listener)
        offered = (f"## {tool.name}\n{tool.description}\n{json.dumps(tool.parameters)}" for tool in request.tools)
        system = "\n\n".join([request.system, "# Tools", *offered, "# Calling a tool", RULES])
        live = Before(CALL_OPENING, listener.on_text)
        reply = self._model.complete(replace(plain, system=system), replace(listener, on_text=live.add))
        live.end()
        _, opening, rest = without_thinking(reply.content).partition(CALL_OPENING)
        calls = (*reply.calls, *read_calls(opening + rest, request.tools))
        return reply.model_copy(update={"content": reply.content.removesuffix(opening + rest), "calls": calls})


def _plain_turns(messages: Sequence[Message]) -> Iterator[Message]:
    """A turn's results make one message, since many chat templates demand that the roles alternate."""
    calls: dict[str, ToolCall] = {}
    for _, group in groupby(messages, lambda message: isinstance(message, Reply)):
        first, *rest = turn = list(group)
        if isinstance(first, Reply):
            calls = {call.id: call for call in first.calls}
            content = first.content + "\n".join(map(written, first.calls))
            yield first.model_copy(update={"content": content, "calls": ()})
        elif isinstance(first, Prompt) and not rest:
            yield first
        else:
            texts = (
                _result(each, calls[each.call_id]) if isinstance(each, ToolResult) else each.content for each in turn
            )
            images = tuple(image for each in turn if isinstance(each, Prompt) for image in each.images)
            yield Prompt(content="\n".join(texts), images=images)


def _result(result: ToolResult, call: ToolCall) -> str:
    if call.parsed() is None:
        return f"Your calls could not be read, so none was run. {RULES}"
    failed = ' failed="true"' if result.failed else ""
    return f'<result tool="{call.name}"{failed}>\n{result.content}\n</result>'
