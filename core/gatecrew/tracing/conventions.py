"""Attempts, model calls and tools as spans in the GenAI conventions."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from gatecrew.jobs.assignment import Assignment
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.messages import Message, Prompt, Reply, Request, ToolCall, ToolResult, Usage
from gatecrew.text import clip
from gatecrew.tracing.lineage import Lineage
from gatecrew.tracing.spans import Span, shared_in, span

_PROVIDERS = {"gemini": "gcp.gemini", "compatible": "openai"}
_QUOTED_CHARACTERS, _QUOTED_MESSAGES = 30_000, 20


def attempt_span(assignment: Assignment, worker: str) -> AbstractContextManager[Span]:
    lineage, name = assignment.lineage or Lineage(ancestors=()), str(assignment.work.kind)
    own = {"gatecrew.job.kind": name, "gatecrew.attempt.id": assignment.attempt_id, "gatecrew.worker": worker}
    if assignment.models:
        role = lineage.role or "leader"
        name, own = f"invoke_agent {role}", own | {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": role}
        own["gen_ai.provider.name"] = _provider(assignment.models[0].endpoint)
    return span(name, own, shared=shared_in(assignment.project_id, lineage.ancestors), under=lineage.ancestors)


@contextmanager
def call_span(endpoint: Endpoint, request: Request, used: Sequence[Usage]) -> Iterator[Span]:
    """What is added to `used` meanwhile is this call's, its retries included."""
    own = {"gen_ai.operation.name": "chat", "gen_ai.provider.name": _provider(endpoint)}
    own |= {"gen_ai.request.model": endpoint.model, "gatecrew.purpose": request.purpose}
    with span(f"chat {endpoint.model}", own, is_call=True) as opened:
        opened.quote("gen_ai.input.messages", "input", lambda: _as_json(request.messages[-_QUOTED_MESSAGES:]))
        earlier = len(used)
        try:
            yield opened
        finally:
            if opened.open:
                opened.note(_counts(used[earlier:]))


def note_reply(opened: Span, reply: Reply) -> Reply:
    reason = "length" if reply.truncated else "tool_calls" if reply.calls else "stop"
    opened.note({"gen_ai.response.finish_reasons": (reason,)})
    opened.quote("gen_ai.output.messages", "output", lambda: json.dumps([_message(reply) | {"finish_reason": reason}]))
    return reply


@contextmanager
def tool_span(call: ToolCall, offered: Iterable[str]) -> Iterator[Span]:
    """A name that the model made up is content: it can hold a whole command."""
    name = call.name if call.name in offered else "unknown"
    own = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name, "gen_ai.tool.call.id": call.id}
    with span(f"execute_tool {name}", own) as opened:
        opened.quote("gen_ai.tool.call.arguments", "input", lambda: clip(call.arguments, _QUOTED_CHARACTERS))
        yield opened


def note_result(opened: Span, result: ToolResult) -> None:
    opened.quote("gen_ai.tool.call.result", "output", lambda: result.content)
    if result.failed:
        opened.fail("tool_failed")


def _provider(endpoint: Endpoint) -> str:
    return _PROVIDERS.get(endpoint.kind, endpoint.kind)


def _counts(used: Sequence[Usage]) -> dict[str, int]:
    return {
        "gen_ai.usage.input_tokens": sum(each.input_tokens for each in used),
        "gen_ai.usage.cache_read.input_tokens": sum(each.cached_tokens for each in used),
        "gen_ai.usage.output_tokens": sum(each.output_tokens for each in used),
    }


def _as_json(messages: Sequence[Message]) -> str:
    return json.dumps([_message(each) for each in messages])


def _message(message: Message) -> dict[str, Any]:
    text = clip(message.content, _QUOTED_CHARACTERS)
    if isinstance(message, Prompt):
        return {"role": "user", "parts": [{"type": "text", "content": text}]}
    if isinstance(message, Reply):
        calls = [
            {
                "type": "tool_call",
                "id": each.id,
                "name": each.name,
                "arguments": clip(each.arguments, _QUOTED_CHARACTERS),
            }
            for each in message.calls
        ]
        return {"role": "assistant", "parts": [{"type": "text", "content": text}, *calls]}
    return {"role": "tool", "parts": [{"type": "tool_call_response", "id": message.call_id, "response": text}]}
