"""A chat-completions server on loopback whose replies a test scripts."""

import itertools
import json
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from support.web import QuietHandler, WebServer

REQUIREMENTS = """# Requirements

### R1: Greets by name
- `greet("Ada")` returns "Hello, Ada".
"""


@dataclass
class Answer:
    text: str = ""
    calls: list = field(default_factory=list)
    finish: str | None = None
    status: int = 200
    headers: dict = field(default_factory=dict)
    chunks: list | None = None
    """Sent in place of the generated ones."""
    body: str | None = None
    """Sent as JSON in place of a stream."""
    hold: threading.Event | None = None
    """The stream stops after its text until this is set."""
    broken: bool = False
    """The stream ends without a finish reason."""


@dataclass
class Asked:
    purpose: str
    subject: str
    headers: dict
    body: dict

    @property
    def text(self):
        return "\n".join(message["content"] or "" for message in self.body["messages"])

    @property
    def last(self):
        return self.body["messages"][-1]["content"]

    @property
    def results(self):
        return [message["content"] for message in self.body["messages"] if message["role"] == "tool"]


def tool(name, /, **arguments):
    return {"name": name, "arguments": json.dumps(arguments)}


def does(*calls, **options):
    return Answer(calls=list(calls), **options)


def writes(files, summary="Done.", **finish):
    steps = [tool("write_file", path=path, content=content) for path, content in files.items()]
    return does(*steps, tool("finish", summary=summary, **finish))


def asks(question, kind, *options, **more):
    return tool("ask_user", question=question, kind=kind, options=options, **more)


def objects(*findings):
    return does(tool("submit_review", verdict="concerns", findings=findings))


def refuses(status, message, **headers):
    return Answer(status=status, body=json.dumps({"error": {"message": message}}), headers=headers)


def planned(key, *depends_on, role="backend", requirements=("R1",), **fields):
    described = {"title": f"Write {key}", "description": f"Details of {key}.", **fields}
    return {"key": key, "role": role, "depends_on": depends_on, "requirements": requirements, **described}


class ScriptedModel(WebServer):
    request_queue_size = 128

    def __init__(self, address=("127.0.0.1", 0)):
        super().__init__(_Handler, address)
        self.url = f"{self.origin}/v1"
        self._lock = threading.Lock()
        self._scripts = defaultdict(list)
        self._holds = []
        self.reset()

    def reset(self):
        for hold in self._holds:
            hold.set()
        self._scripts.clear()
        self.requests = []
        self.reflections = []  # Apart, since they come at no fixed moment, and may outlast their test.
        self.plan = [planned("T1")]

    def on(self, purpose, subject, *answers):
        """The next replies, in order; each may be a function of the request. After them it cooperates again."""
        self._scripts[purpose, str(subject)].extend(answers)

    def hold(self):
        """An event for `Answer.hold` that is released when the test ends."""
        self._holds.append(threading.Event())
        return self._holds[-1]

    def asked(self, purpose, subject=None):
        seen = self.requests + self.reflections
        return [r for r in seen if r.purpose == purpose and (subject is None or r.subject == str(subject))]

    def answer(self, asked):
        with self._lock:
            (self.reflections if asked.purpose in ("briefing", "lessons") else self.requests).append(asked)
            script = self._scripts[asked.purpose, asked.subject]
            answer = script.pop(0) if script else self._cooperative
        return answer(asked) if callable(answer) else answer

    def close(self):
        self.reset()
        super().close()

    def _cooperative(self, asked):
        count = len(self.asked(asked.purpose, asked.subject))
        match asked.purpose:
            case "document" if asked.subject == "1":
                return Answer(REQUIREMENTS)
            case "document":
                return Answer(f"# Stage {asked.subject}\n\nDraft {count} of stage {asked.subject}.")
            case "plan" if "This is a small change" in asked.text:
                return does(tool("submit_plan", tasks=[task | {"requirements": ()} for task in self.plan]))
            case "plan":
                return does(tool("submit_plan", tasks=self.plan))
            case "task":
                return writes({f"{asked.subject}.txt": f"{asked.subject}, reply {len(self.requests)}\n"})
            case "diagnosis":
                return Answer(f"The cause of {asked.subject} lies outside the plan.")
            case "briefing":
                return Answer(f"All is well at the milestone {asked.subject}.")
            case "lessons":
                return Answer("None.")
            case "chat":
                return Answer(f"Reply {count}.")
            case "review":
                return does(tool("submit_review", verdict="pass", findings=[]))
        if asked.body.get("tools"):
            return does(tool(asked.body["tools"][0]["function"]["name"], word="ready"))
        return Answer("one two three four five six seven eight nine ten eleven twelve")


def delta(finish=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": finish}]}


class _Handler(QuietHandler):
    disable_nagle_algorithm = True
    _call_ids = itertools.count()

    def do_GET(self):
        self.server.requests.append(Asked("list", "", dict(self.headers), {}))
        self._send(Answer(body=json.dumps({"data": [{"id": "scripted"}, {"id": "other"}]})))

    def do_POST(self):
        with suppress(ConnectionError, json.JSONDecodeError):  # Tests kill the server in mid-request.
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            purpose, subject = self.headers["X-Gatecrew-Purpose"], self.headers["X-Gatecrew-Subject"]
            self._send(self.server.answer(Asked(purpose, subject, dict(self.headers), body)))

    def _send(self, answer):
        self.send_response(answer.status)
        self.send_header("Content-Type", "text/event-stream" if answer.body is None else "application/json")
        for name, value in answer.headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        if answer.body is not None:
            self.wfile.write(answer.body.encode())
            return
        for chunk in self._chunks(answer) if answer.chunks is None else answer.chunks:
            self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())
        self.wfile.write(b"data: [DONE]\n\n")

    def _chunks(self, answer):
        size = max(24, len(answer.text) // 50)
        for start in range(0, len(answer.text), size):
            yield delta(content=answer.text[start : start + size])
        if answer.hold:
            answer.hold.wait()
        for index, function in enumerate(answer.calls):
            yield delta(tool_calls=[{"index": index, "id": f"c{next(self._call_ids)}", "function": function}])
        if not answer.broken:
            yield delta(answer.finish or ("tool_calls" if answer.calls else "stop"))
            cached = {"cached_tokens": 400}
            yield {"usage": {"prompt_tokens": 1000, "completion_tokens": 100, "prompt_tokens_details": cached}}
