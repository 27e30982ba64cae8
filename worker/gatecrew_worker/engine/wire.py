"""Chat completions from the server's side: an engine's request is read, and a reply written out for it."""

import json
import time
import uuid
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, Field

from gatecrew.model.messages import Json, Message, Prompt, Reply, ToolCall, ToolResult, ToolSpec, Usage


class _Text(BaseModel):
    type: Literal["text"]
    text: str


class _Called(BaseModel):
    name: str
    arguments: str = "{}"


class _Call(BaseModel):
    id: str
    function: _Called


class _Said(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | list[_Text] | None = None
    tool_calls: list[_Call] | None = None
    tool_call_id: str | None = None

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.content) if isinstance(self.content, list) else self.content or ""

    @property
    def instructs(self) -> bool:
        return self.role in ("system", "developer")


class _Function(BaseModel):
    name: str
    description: str | None = None
    parameters: Json | None = None


class _Tool(BaseModel):
    function: _Function


class EngineRequest(BaseModel):
    """The model and its settings are the role's, whatever else the engine asks for."""

    messages: list[_Said] = Field(min_length=1)
    tools: list[_Tool] | None = None
    stream: bool | None = None

    @property
    def system(self) -> str:
        return "\n\n".join(said.text for said in self.messages if said.instructs)

    @property
    def specs(self) -> list[ToolSpec]:
        nothing = {"type": "object", "properties": {}}
        return [
            ToolSpec(name=each.name, description=each.description or "", parameters=each.parameters or nothing)
            for each in (tool.function for tool in self.tools or ())
        ]

    def turns(self, replies: Mapping[str, Reply]) -> list[Message]:
        """`replies` are the earlier ones by `key_of`. They hold the reasoning that providers want back."""
        return [_turn(said, replies) for said in self.messages if not said.instructs]


def key_of(reply: Reply) -> str:
    return json.dumps([reply.text, [call.id for call in reply.calls]])


def _turn(said: _Said, replies: Mapping[str, Reply]) -> Message:
    match said.role:
        case "tool":
            return ToolResult(call_id=said.tool_call_id or "", content=said.text)
        case "assistant":
            calls = tuple(ToolCall(id=call.id, **dict(call.function)) for call in said.tool_calls or ())
            reply = Reply(content=said.text, calls=calls)
            return replies.get(key_of(reply), reply)
    return Prompt(content=said.text)


def written(reply: Reply, used: list[Usage], *, stream: bool) -> tuple[str, str]:
    """The media type and the body. A stream has the whole reply in one piece, since a broken one is asked for again."""
    message: Json = {"role": "assistant", "content": reply.text}
    if reply.calls:
        message["tool_calls"] = [
            {
                "index": at,
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": call.arguments},
            }
            for at, call in enumerate(reply.calls)
        ]
    ending = "length" if reply.truncated else "tool_calls" if reply.calls else "stop"
    asked, answered = (used[-1].input_tokens, used[-1].output_tokens) if used else (0, 0)
    body = json.dumps(
        {
            "id": f"chatcmpl-{uuid.uuid4().hex}",
            "object": "chat.completion.chunk" if stream else "chat.completion",
            "created": int(time.time()),
            "model": used[-1].model if used else "",
            "choices": [{"index": 0, "delta" if stream else "message": message, "finish_reason": ending}],
            "usage": {"prompt_tokens": asked, "completion_tokens": answered, "total_tokens": asked + answered},
        }
    )
    return ("text/event-stream", f"data: {body}\n\ndata: [DONE]\n\n") if stream else ("application/json", body)
