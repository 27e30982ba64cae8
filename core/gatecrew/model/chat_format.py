"""The chat-completions dialect: requests written out, and streamed chunks put back together."""

import json
import uuid
from dataclasses import dataclass, field

from gatecrew.model.assembly import Assembler, Ending, well_formed
from gatecrew.model.caching import mark_turns, marked, text_blocks
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.faults import fault_of, inner_fault
from gatecrew.model.messages import Json, Message, Prompt, Reply, Request, ToolCall, ToolResult, Usage

_REASONING_TEXTS = ("reasoning_content", "reasoning")
_DETAIL_TEXTS = {"reasoning.text": "text", "reasoning.summary": "summary"}
_ENDINGS: dict[str, Ending] = {
    "length": "truncated",
    "content_filter": "filtered",
    "error": "broken",
    "insufficient_system_resource": "broken",
}
# MiniMax reports errors inside a 200, with numbers of its own.
_MINIMAX_STATUSES = {1002: 429, 1004: 401, 1008: 402, 1000: 500, 1001: 500, 1024: 500}


def chat_body(request: Request, endpoint: Endpoint) -> Json:
    body: Json = {"stream_options": {"include_usage": True}}
    if request.tools:
        body["tools"] = [{"type": "function", "function": dict(tool)} for tool in request.tools]
    marks_cache = endpoint.model.startswith(endpoint.preset.marks_cache_for)
    messages = [_message(message, marks_cache) for message in request.messages]
    if marks_cache:
        mark_turns(messages)
    system = [marked({"type": "text", "text": request.system})] if marks_cache else request.system
    return {**body, "messages": [{"role": "system", "content": system}, *messages]}


def _message(message: Message, marks_cache: bool) -> Json:
    match message:
        case Prompt() if message.images or marks_cache:
            images = [{"type": "image_url", "image_url": {"url": image.url}} for image in message.images]
            texts = text_blocks(message) if marks_cache else [{"type": "text", "text": message.content}]
            return {"role": "user", "content": [*images, *texts]}
        case Prompt():
            return {"role": "user", "content": message.content}
        case ToolResult():
            content = [{"type": "text", "text": message.content or "(empty)"}] if marks_cache else message.content
            return {"role": "tool", "tool_call_id": message.call_id, "content": content}
        case Reply(calls=()):
            return {"role": "assistant", "content": message.content or "(empty)", **message.extra}
        case Reply():
            calls = [_call(call) for call in message.calls]
            return {"role": "assistant", "content": message.content or None, "tool_calls": calls, **message.extra}


def _call(call: ToolCall) -> Json:
    function = {"name": call.name, "arguments": call.valid_arguments}
    return {"id": call.id, "type": "function", "function": function, **call.extra}


@dataclass
class _OpenCall:
    index: int | None
    id: str
    name: str = ""
    fragments: list[str] = field(default_factory=list)
    extra: Json = field(default_factory=dict)


class ChatAssembler(Assembler):
    def __init__(self) -> None:
        super().__init__()
        self._calls: list[_OpenCall] = []
        self._reasoning: dict[str, list[str]] = {}
        self._extra: Json = {}
        self._usage: Json = {}

    def add(self, event: Json) -> str:
        """Takes a whole unstreamed answer too."""
        self._usage = event.get("usage") or self._usage
        _raise_inner_error(event)
        choice = (event.get("choices") or [{}])[0]
        if finish := choice.get("finish_reason"):
            self._ending = _ENDINGS.get(finish, "whole")
        delta = choice.get("delta") or choice.get("message") or {}
        thoughts = {name: delta[name] for name in _REASONING_TEXTS if isinstance(delta.get(name), str)}
        for name, thought in thoughts.items():
            self._reasoning.setdefault(name, []).append(thought)
        detailed = "".join(map(self._add_detail, delta.get("reasoning_details") or ()))
        self._think(max([detailed, *thoughts.values()], key=len))  # Some servers send it under two names.
        if signature := delta.get("extra_content"):
            self._extra["extra_content"] = signature
        for fragment in delta.get("tool_calls") or ():
            self._add_call(fragment)
        return self._say(delta.get("content") or "")

    def _add_detail(self, fragment: Json) -> str:
        """Returns its text. A block's signature comes last, and holds only for the whole of the block."""
        self.note_progress()
        details: list[Json] = self._extra.setdefault("reasoning_details", [])
        last, text = details[-1] if details else {}, _DETAIL_TEXTS.get(fragment.get("type", ""))
        same_block = all(last.get(key) == fragment.get(key) for key in ("type", "index"))
        if text and same_block and not (last.get("signature") and fragment.get(text)):
            joined = (last.get(text) or "") + (fragment.get(text) or "")
            last.update({key: value for key, value in fragment.items() if value}, **{text: joined})
        else:
            details.append(dict(fragment))
        return fragment.get(text or "") or ""

    def _add_call(self, fragment: Json) -> None:
        index, call_id, function = fragment.get("index"), fragment.get("id") or "", fragment.get("function") or {}
        call = next((known for known in reversed(self._calls) if index in (None, known.index)), None)
        # Some servers repeat index 0 and others send none, so a new id, or a name without one, starts a call.
        if call is None or (call_id != call.id if call_id else bool(function.get("name") and call.name)):
            call = _OpenCall(index, call_id)
            self._calls.append(call)
        call.name = function.get("name") or call.name
        arguments = function.get("arguments") or ""
        call.fragments.append(arguments if isinstance(arguments, str) else json.dumps(arguments))
        self._count(call.fragments[-1])
        if signature := fragment.get("extra_content"):
            call.extra["extra_content"] = signature

    def _parts(self) -> tuple[list[ToolCall], Json]:
        calls = [
            ToolCall(
                id=call.id or f"call_{uuid.uuid4().hex[:12]}",
                name=call.name,
                arguments=well_formed("".join(call.fragments)).strip() or "{}",
                extra=call.extra,
            )
            for call in self._calls
        ]
        return calls, self._extra | {name: well_formed("".join(parts)) for name, parts in self._reasoning.items()}

    def _reported(self, model: str) -> Usage:
        used = self._usage.get("prompt_tokens") or 0
        details = self._usage.get("prompt_tokens_details") or {}
        return Usage(
            model=model,
            input_tokens=used,
            cached_tokens=details.get("cached_tokens") or self._usage.get("prompt_cache_hit_tokens") or 0,
            cache_write_tokens=details.get("cache_write_tokens") or 0,
            # Gemini counts its reasoning in the total alone.
            output_tokens=max(self._usage.get("completion_tokens") or 0, (self._usage.get("total_tokens") or 0) - used),
        )


def _raise_inner_error(chunk: Json) -> None:
    if code := (chunk.get("base_resp") or {}).get("status_code"):
        raise fault_of(_MINIMAX_STATUSES.get(code, 400), json.dumps(chunk["base_resp"], ensure_ascii=False), {})
    if error := chunk.get("error"):
        raise inner_fault(error)
