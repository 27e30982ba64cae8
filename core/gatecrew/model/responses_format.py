"""OpenAI's Responses dialect, the only one in which its reasoning models both reason and call tools."""

from hashlib import sha256

from gatecrew.model.assembly import Assembler, Ending, well_formed
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.faults import inner_fault
from gatecrew.model.layout import LAYOUT, call_stub, in_order, reasoning_entry, text_stub
from gatecrew.model.messages import Json, Message, Prompt, Reply, Request, ToolCall, ToolResult, Usage

_ENDINGS: dict[str, Ending] = {"max_output_tokens": "truncated", "content_filter": "filtered"}


def responses_body(request: Request, _: Endpoint) -> Json:
    body: Json = {
        "store": False,
        "include": ["reasoning.encrypted_content"],
        "prompt_cache_key": _cache_key(request),
        "instructions": request.system,
        "input": [item for message in request.messages for item in _items(message)],
    }
    if request.tools:
        # Strict, which is the default, would make every optional argument required.
        body["tools"] = [{"type": "function", **dict(tool), "strict": False} for tool in request.tools]
    return body


def _cache_key(request: Request) -> str:
    """The same for requests that begin alike, which sends them to the same cache."""
    opening = request.messages[0]
    shared = opening.content[: opening.shared_length or None] if isinstance(opening, Prompt) else ""
    return sha256((request.system + shared).encode(errors="replace")).hexdigest()[:32]


def _items(message: Message) -> list[Json]:
    match message:
        case Prompt():
            images = [{"type": "input_image", "image_url": image.url, "detail": "auto"} for image in message.images]
            return [{"role": "user", "content": [*images, {"type": "input_text", "text": message.content}]}]
        case ToolResult():
            return [{"type": "function_call_output", "call_id": message.call_id, "output": message.content}]
        case Reply():
            return [kept | _reply_item(part) if part else kept for part, kept in in_order(message)]


def _reply_item(part: str | ToolCall) -> Json:
    if isinstance(part, str):
        content = [{"type": "output_text", "text": part, "annotations": []}]
        return {"type": "message", "role": "assistant", "content": content}
    return {"type": "function_call", "call_id": part.id, "name": part.name, "arguments": part.valid_arguments}


class ResponsesAssembler(Assembler):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[Json] = []
        self._usage: Json = {}

    def add(self, event: Json) -> str:
        response = event.get("response") or {}
        self._usage = response.get("usage") or self._usage
        match event["type"]:
            case "error":
                raise inner_fault(event.get("error") or event)
            case "response.failed":
                raise inner_fault(response["error"])
            case "response.output_text.delta":
                return self._say(event["delta"])
            case "response.refusal.done":
                self._ending = "filtered"
            case "response.output_item.done":
                self._items.append(event["item"])
                self.note_progress()
            case "response.completed" if self._ending != "filtered":
                self._ending = "whole"
            case "response.incomplete":
                self._ending = _ENDINGS.get((response.get("incomplete_details") or {}).get("reason", ""), "broken")
            case "response.reasoning_text.delta" | "response.reasoning_summary_text.delta":
                self._think(event["delta"])
            case _ if isinstance(event.get("delta"), str):
                self._count(event["delta"])
        return ""

    def _parts(self) -> tuple[list[ToolCall], Json]:
        calls, layout = [], []
        for item in self._items:
            kept = {name: item[name] for name in ("id", "status", "phase") if item.get(name)}
            if item["type"] == "function_call":
                arguments = well_formed(item["arguments"]) or "{}"
                calls.append(ToolCall(id=item["call_id"], name=item["name"], arguments=arguments))
                layout.append(call_stub(item["call_id"], **kept))
            elif item["type"] == "message":
                layout.append(text_stub(sum(len(part.get("text", "")) for part in item["content"]), **kept))
            elif item.get("encrypted_content"):  # Without it the item names something that was never stored.
                layout.append(reasoning_entry(item))
        return calls, {LAYOUT: layout}

    def _reported(self, model: str) -> Usage:
        details = self._usage.get("input_tokens_details") or {}
        counts = {name: self._usage.get(name) or 0 for name in ("input_tokens", "output_tokens")}
        cached = {name: details.get(name) or 0 for name in ("cached_tokens", "cache_write_tokens")}
        return Usage.model_validate({"model": model, **counts, **cached})
