import json
from uuid import uuid4

import httpx2

from gatecrew.model.endpoint import Endpoint
from gatecrew.model.faults import PassingFault, fault_of
from gatecrew.model.messages import Json, Listener, Message, Reply, Request, ToolCall, ToolResult, Usage

DEFAULT_URL = "http://localhost:11434"


class NativeOllama:
    """Ollama's own API, which lets a request set the context window."""

    def models(self, endpoint: Endpoint) -> list[str]:
        return [model["name"] for model in _ask(endpoint, "GET", "/api/tags")["models"]]

    def complete(self, endpoint: Endpoint, request: Request, listener: Listener) -> Reply:
        options = {"num_ctx": endpoint.context_window, "num_predict": endpoint.longest_reply}
        body = {
            "model": endpoint.model,
            "stream": False,
            "messages": [{"role": "system", "content": request.system}, *map(_written, request.messages)],
            "tools": [{"type": "function", "function": tool.model_dump()} for tool in request.tools],
            "options": {name: value for name, value in options.items() if value},
        }
        answer = _ask(endpoint, "POST", "/api/chat", body)
        read, written = answer.get("prompt_eval_count", 0), answer.get("eval_count", 0)
        listener.on_usage(Usage(model=endpoint.model, input_tokens=read, output_tokens=written))
        listener.raise_if_over()
        listener.on_text(text := answer["message"]["content"])
        calls = tuple(_call(each["function"]) for each in answer["message"].get("tool_calls", ()))
        return Reply(content=text, calls=calls, truncated=answer.get("done_reason") == "length")


def _ask(endpoint: Endpoint, method: str, path: str, body: Json | None = None) -> Json:
    url = (endpoint.base_url or DEFAULT_URL) + path
    try:
        response = httpx2.request(method, url, json=body, timeout=endpoint.timeout_seconds, trust_env=False)
    except httpx2.TransportError as error:
        raise PassingFault(f"Ollama cannot be reached: {error}.") from error
    if not response.is_success:
        raise fault_of(response.status_code, response.text, response.headers)
    return dict(response.json())


def _written(message: Message) -> Json:
    if isinstance(message, Reply):
        calls = [{"function": {"name": call.name, "arguments": call.parsed() or {}}} for call in message.calls]
        return {"role": "assistant", "content": message.content, "tool_calls": calls}
    if isinstance(message, ToolResult):
        return {"role": "tool", "content": message.content}
    return {"role": "user", "content": message.content, "images": [image.data for image in message.images]}


def _call(function: Json) -> ToolCall:
    return ToolCall(id=uuid4().hex[:9], name=function["name"], arguments=json.dumps(function["arguments"]))
