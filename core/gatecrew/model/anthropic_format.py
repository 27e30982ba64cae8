"""Anthropic's Messages dialect, which unlike its chat-completions endpoint has a prompt cache."""

from collections import defaultdict
from itertools import groupby

from gatecrew.model.assembly import Assembler, Ending, well_formed
from gatecrew.model.caching import mark_turns, marked, text_blocks
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.faults import inner_fault
from gatecrew.model.layout import LAYOUT, call_stub, in_order, reasoning_entry, text_stub
from gatecrew.model.messages import Json, Message, Prompt, Reply, Request, ToolCall, ToolResult, Usage

_ENDINGS: dict[str, Ending] = {
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "refusal": "filtered",
}
_STREAMED_FIELDS = ("text", "partial_json", "thinking", "signature")


def anthropic_body(request: Request, _: Endpoint) -> Json:
    messages: list[Json] = [
        {"role": role, "content": [block for message in turn for block in _blocks(message)]}
        for role, turn in groupby(request.messages, lambda each: "assistant" if isinstance(each, Reply) else "user")
    ]
    mark_turns(messages)
    body: Json = {"system": [marked({"type": "text", "text": request.system})], "messages": messages}
    if request.tools:
        body["tools"] = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in request.tools
        ]
    return body


def _blocks(message: Message) -> list[Json]:
    match message:
        case Prompt():
            sources = [{"type": "base64", **dict(image)} for image in message.images]
            return [*({"type": "image", "source": source} for source in sources), *text_blocks(message)]
        case ToolResult():
            result = {"content": message.content or "(empty)", "is_error": message.failed}
            return [{"type": "tool_result", "tool_use_id": message.call_id, **result}]
        case Reply():
            return [_reply_block(part) if part else kept for part, kept in in_order(message)]


def _reply_block(part: str | ToolCall) -> Json:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    return {"type": "tool_use", "id": part.id, "name": part.name, "input": part.parsed() or {}}


class AnthropicAssembler(Assembler):
    def __init__(self) -> None:
        super().__init__()
        self._blocks: dict[int, Json] = {}
        self._fragments: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._usage: Json = {}

    def add(self, event: Json) -> str:
        match event["type"]:
            case "ping":
                return ""
            case "error":
                raise inner_fault(event["error"])
            case "message_start":
                self._usage = event["message"].get("usage") or {}
            case "content_block_start":
                self._blocks[event["index"]] = event["content_block"]
                return self._extend(event["index"], event["content_block"])
            case "content_block_delta":
                return self._extend(event["index"], event["delta"])
            case "message_delta":
                self._usage |= {name: count for name, count in (event.get("usage") or {}).items() if count}
                if reason := event["delta"].get("stop_reason"):
                    self._ending = _ENDINGS.get(reason, "whole")
        return ""

    def _extend(self, index: int, delta: Json) -> str:
        self.note_progress()
        for name in _STREAMED_FIELDS:
            if delta.get(name):
                self._fragments[index][name].append(delta[name])
        self._count(delta.get("partial_json") or "")
        self._think(delta.get("thinking") or "")
        return self._say(delta.get("text") or "")

    def _parts(self) -> tuple[list[ToolCall], Json]:
        calls, layout = [], []
        for index, block in self._blocks.items():
            streamed = {name: well_formed("".join(parts)) for name, parts in self._fragments[index].items()}
            if block["type"] == "tool_use":
                calls.append(ToolCall(id=block["id"], name=block["name"], arguments=streamed.get("partial_json", "{}")))
                layout.append(call_stub(block["id"]))
            elif block["type"] == "text":
                layout.append(text_stub(len(streamed.get("text", ""))))
            else:
                layout.append(reasoning_entry(block | streamed))
        return calls, {LAYOUT: layout}

    def _reported(self, model: str) -> Usage:
        fresh, read, written, output = (
            self._usage.get(f"{name}_tokens") or 0
            for name in ("input", "cache_read_input", "cache_creation_input", "output")
        )
        return Usage(
            model=model,
            input_tokens=fresh + read + written,
            cached_tokens=read,
            cache_write_tokens=written,
            output_tokens=output,
        )
