"""The chat-completions dialect: requests written out, and streamed chunks put back together."""

import json
import re
import uuid
from dataclasses import dataclass, field
from typing import Any

from gatecrew.model.endpoint import PRESETS, Endpoint
from gatecrew.model.faults import ModelFault, PassingFault, fault_of
from gatecrew.model.messages import Message, Prompt, Reply, Request, ToolCall, ToolResult, Usage

Json = dict[str, Any]

_LOOP_CHARACTERS = 4000
_REASONING_TEXTS = ("reasoning_content", "reasoning")
# MiniMax reports errors inside a 200, with numbers of its own.
_MINIMAX_STATUSES = {1002: 429, 1004: 401, 1008: 402, 1000: 500, 1001: 500, 1024: 500}


def request_body(request: Request, endpoint: Endpoint) -> Json:
    body: Json = {"model": endpoint.model, "stream": True, "stream_options": {"include_usage": True}}
    if request.tools:
        body["tools"] = [{"type": "function", "function": dict(tool)} for tool in request.tools]
    body["messages"] = [{"role": "system", "content": request.system}, *map(_message, request.messages)]
    if endpoint.max_output_tokens and endpoint.kind != "recording":
        body[PRESETS[endpoint.kind].output_limit_parameter] = endpoint.max_output_tokens
    return body


def _message(message: Message) -> Json:
    match message:
        case Prompt():
            return {"role": "user", "content": message.content}
        case ToolResult():
            return {"role": "tool", "tool_call_id": message.call_id, "content": message.content}
        case Reply(calls=()):
            return {"role": "assistant", "content": message.content or "(empty)", **message.extra}
        case Reply():
            calls = [_call(call) for call in message.calls]
            return {"role": "assistant", "content": message.content or None, "tool_calls": calls, **message.extra}


def _call(call: ToolCall) -> Json:
    try:
        json.loads(call.arguments)
        arguments = call.arguments
    except (ValueError, RecursionError):
        arguments = "{}"  # Servers that parse the history would refuse every later request.
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}, **call.extra}


@dataclass
class _OpenCall:
    index: int | None
    id: str
    name: str = ""
    fragments: list[str] = field(default_factory=list)
    extra: Json = field(default_factory=dict)


class ReplyAssembler:
    def __init__(self) -> None:
        self._content: list[str] = []
        self._calls: list[_OpenCall] = []
        self._reasoning: dict[str, list[str]] = {}
        self._extra: Json = {}
        self._finish: str | None = None
        self._usage: Json = {}
        self._unexamined = 0
        self.looping = False
        """Weak models repeat themselves until the context is full, which can take an hour and is all paid for."""

    def add(self, chunk: Json) -> str:
        """Take one chunk, or a whole unstreamed answer; returns the text that it added."""
        self._usage = chunk.get("usage") or self._usage
        _raise_inner_error(chunk)
        choice = (chunk.get("choices") or [{}])[0]
        self._finish = choice.get("finish_reason") or self._finish
        delta = choice.get("delta") or choice.get("message") or {}
        for name in _REASONING_TEXTS:
            if isinstance(delta.get(name), str):
                self._reasoning.setdefault(name, []).append(delta[name])
        if details := delta.get("reasoning_details"):
            self._extra.setdefault("reasoning_details", []).extend(details)
        if signature := delta.get("extra_content"):
            self._extra["extra_content"] = signature
        for fragment in delta.get("tool_calls") or ():
            self._add_call(fragment)
        text: str = delta.get("content") or ""
        self._content.append(text)
        self._unexamined += len(text)
        if self._unexamined >= _LOOP_CHARACTERS // 8:
            self._unexamined, self.looping = 0, _repeats_itself("".join(self._content[-2 * _LOOP_CHARACTERS :]))
        return _well_formed(text)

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
        if signature := fragment.get("extra_content"):
            call.extra["extra_content"] = signature

    def reply(self) -> Reply:
        if self.looping:
            return Reply(content=_well_formed("".join(self._content)), truncated=True)
        if self._finish in (None, "error", "insufficient_system_resource"):
            raise PassingFault("The model's reply broke off before its end.")
        if self._finish == "content_filter":
            raise ModelFault("The provider's content filter stopped the reply.", "Reword the request.")
        calls = tuple(
            ToolCall(
                id=call.id or f"call_{uuid.uuid4().hex[:12]}",
                name=call.name,
                arguments=_well_formed("".join(call.fragments)).strip() or "{}",
                extra=call.extra,
            )
            for call in self._calls
        )
        reasoning = {name: _well_formed("".join(parts)) for name, parts in self._reasoning.items()}
        return Reply(
            content=_well_formed("".join(self._content)),
            calls=calls,
            extra={**self._extra, **reasoning},
            truncated=self._finish == "length",
        )

    def usage(self, model: str, seconds: float) -> Usage | None:
        if not (self._usage or self._finish):
            return None
        used = self._usage.get("prompt_tokens") or 0
        details = self._usage.get("prompt_tokens_details") or {}
        return Usage(
            model=model,
            input_tokens=used,
            cached_tokens=details.get("cached_tokens") or self._usage.get("prompt_cache_hit_tokens") or 0,
            # Gemini counts its reasoning in the total alone.
            output_tokens=max(self._usage.get("completion_tokens") or 0, (self._usage.get("total_tokens") or 0) - used),
            seconds=seconds,
        )


def _raise_inner_error(chunk: Json) -> None:
    if code := (chunk.get("base_resp") or {}).get("status_code"):
        raise fault_of(_MINIMAX_STATUSES.get(code, 400), json.dumps(chunk["base_resp"], ensure_ascii=False), {})
    if error := chunk.get("error"):
        details = error if isinstance(error, dict) else {}
        code = str(details.get("code"))
        unnumbered = 400 if details.get("type") == "invalid_request_error" else 500
        status = int(code) if code.isdecimal() and len(code) == 3 else unnumbered
        raise fault_of(status, json.dumps({"error": error}, ensure_ascii=False), {})


def _repeats_itself(text: str) -> bool:
    tail = re.sub(r"\d+", "0", text)[-_LOOP_CHARACTERS:]  # Counting up is repeating too.
    periods = range(1, _LOOP_CHARACTERS // 4) if len(tail) == _LOOP_CHARACTERS else ()
    return any(tail.endswith(tail[:-period]) for period in periods)


def _well_formed(text: str) -> str:
    """JSON escapes can split a surrogate pair across chunks, or leave half of one."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
