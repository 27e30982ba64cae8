"""A loopback provider that speaks all three dialects, and refuses what the real ones are documented to refuse."""

import json
import re
import threading
import time
from contextlib import suppress
from itertools import pairwise

import pytest

from gatecrew.model.connect import connect
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.messages import Listener, Request, ToolSpec
from support.web import QuietHandler, WebServer

_FIELDS = {"path": {"type": "string"}, "content": {"type": "string"}, "lines": {"type": "array"}}
WRITE = ToolSpec(name="write_file", description="Write.", parameters={"type": "object", "properties": _FIELDS})


def _vet_messages(body, headers, issued):
    assert headers["anthropic-version"]
    assert body.keys() <= {"model", "stream", "system", "messages", "tools", "max_tokens"}
    assert body["max_tokens"] > 0
    assert json.dumps(body).count('"cache_control"') <= 4
    assert all(tool["input_schema"] for tool in body.get("tools", ()))
    for message in body["messages"]:
        assert message.keys() == {"role", "content"} and message["content"]
        for block in message["content"]:
            assert block["type"] != "text" or block["text"].strip()
            assert "thinking" not in block["type"] or block in issued, "Invalid `signature` in `thinking` block"
            if block["type"] == "tool_use":
                assert re.fullmatch(r"[\w-]+", block["id"]) and isinstance(block["input"], dict)
    for message, following in pairwise(body["messages"]):
        ids = [block["id"] for block in message["content"] if block["type"] == "tool_use"]
        assert [block.get("tool_use_id") for block in following["content"][: len(ids)]] == ids


def _vet_responses(body, _, issued):
    assert not body.keys() & {"messages", "max_tokens", "max_completion_tokens", "stream_options"}
    assert all(tool["name"] and tool["strict"] is False for tool in body.get("tools", ()))
    for item, following in pairwise(body["input"]):
        if item.get("type") == "reasoning":
            assert item in issued, "invalid_encrypted_content"
            assert following.get("type") in ("reasoning", "message", "function_call")
    calls, outputs = (
        [item["call_id"] for item in body["input"] if item.get("type") == kind]
        for kind in ("function_call", "function_call_output")
    )
    assert calls == outputs


def _vet_chat(body, *_):
    own = {"reasoning_content", "reasoning", "reasoning_details", "extra_content"}
    for message in body["messages"]:
        assert message.keys() <= {"role", "content", "tool_calls", "tool_call_id", *own}
        if calls := message.get("tool_calls"):
            assert body["model"] != "deepseek" or "reasoning_content" in message
            assert body["model"] != "gemini" or calls[0]["extra_content"]["google"]["thought_signature"]


_RULES = {"/v1/messages": _vet_messages, "/v1/responses": _vet_responses, "/v1/chat/completions": _vet_chat}


class _Handler(QuietHandler):
    def do_GET(self):
        self._send(200, {"data": [{"id": "b"}, {"id": "a"}]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.headers = self.headers
        try:
            _RULES[self.path](body, self.headers, self.server.issued)
        except (AssertionError, KeyError) as broken:
            return self._send(400, {"error": {"message": repr(broken)}})
        answer = self.server.answers.pop(0)
        if isinstance(answer, tuple):
            return self._send(answer[0], {"error": {"message": answer[1]}})
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        with suppress(ConnectionError):
            for event in answer:
                self.wfile.write((event if isinstance(event, str) else f"data: {json.dumps(event)}\n\n").encode())
        return None

    def _send(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


class Provider(WebServer):
    """Each of `answers` is a stream's events, or a status with a message. `issued` is the reasoning that it signed."""

    def __init__(self):
        super().__init__(_Handler)
        self.answers, self.bodies, self.issued, self.shown, self.used, self.retries = [], [], [], [], [], []

    def endpoint(self, kind, **fields):
        url = f"{self.origin}/v1"
        return Endpoint(**{"model": kind, "kind": kind, "base_url": url, "key": "own-key", **fields})

    def ask(self, kind, messages, *answers, **fields):
        self.answers += answers
        heard = (self.shown.append, self.retries.append, self.used.append)
        listener = Listener(threading.Event(), time.monotonic() + 60, *heard)
        request = Request("task", "T1", "System.", messages, [WRITE])
        return connect(self.endpoint(kind, **fields)).complete(request, listener)


@pytest.fixture
def provider():
    with Provider() as server:
        yield server
