"""The model as an engine sees it. Each request becomes a call of the role's model, permitted and counted like any."""

import json
import secrets
import socket
import time
from email.message import Message as Headers
from http import HTTPStatus
from threading import Lock

from pydantic import ValidationError

from gatecrew.agent.asking import Asker
from gatecrew.agent.conversation import Conversation, as_prompt
from gatecrew.agent.limits import limit_reached
from gatecrew.agent.tools import describe
from gatecrew.errors import GatecrewError
from gatecrew.jobs.assignment import Step
from gatecrew.jobs.attempt import Attempt
from gatecrew.model.faults import ContextOverflow
from gatecrew.model.messages import Message, Prompt, Reply
from gatecrew.text import clip, fenced
from gatecrew_worker.engine.wire import EngineRequest, key_of, written

MAX_REQUEST_BYTES = 32 * 2**20
_Answer = tuple[HTTPStatus, str, str]


class _Relayed(Conversation):
    """The engine's own, which only it can shorten."""

    def __init__(self, turns: list[Message]) -> None:
        super().__init__(Prompt(content=""), ())
        self._turns = turns

    def messages(self) -> list[Message]:
        return [*self._turns, *map(as_prompt, self.heard)]


class Gateway:
    def __init__(self, attempt: Attempt, label: tuple[str, str]) -> None:
        self.key = secrets.token_urlsafe(24)
        """Some sandboxes share the machine's loopback. It is worth nothing once the attempt has ended."""
        self.fault: Exception | None = None
        """Why it has stopped the engine."""
        self.last_words = ""
        self.snapshot: str | None = None
        """Git must not look at the workspace while the engine runs, so steps have the tree that it started from."""
        self._attempt, self._label = attempt, label
        self._steps = list(attempt.assignment.steps)
        self._replies: dict[str, Reply] = {}
        self._serving = False
        self._turn = Lock()  # An attempt has one reservation at a time.

    def __enter__(self) -> None:
        self._serving, self.last_words = True, ""

    def __exit__(self, *_: object) -> None:
        self._serving = False
        with self._turn:  # A call that the engine left behind is still paid for.
            pass

    def serve(self, client: socket.socket, method: str, path: str, headers: Headers) -> None:
        status, media_type, text = self._answer(client, f"{method} {path.partition('?')[0]}", headers)
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: {media_type}\r\nConnection: close\r\n"
        client.sendall(f"{head}Content-Length: {len(body := text.encode())}\r\n\r\n".encode() + body)

    def _answer(self, client: socket.socket, route: str, headers: Headers) -> _Answer:
        length = str(headers.get("Content-Length", "0"))
        if not length.isdecimal() or int(length) > MAX_REQUEST_BYTES or "Transfer-Encoding" in headers:
            return _error(HTTPStatus.BAD_REQUEST, f"Send a Content-Length of at most {MAX_REQUEST_BYTES:,}.")
        with client.makefile("rb") as stream:
            body = stream.read(int(length))
        if not secrets.compare_digest(ascii(headers.get("Authorization")), ascii(f"Bearer {self.key}")):
            return _error(HTTPStatus.UNAUTHORIZED, "Send the key in OPENAI_API_KEY.")
        if route == "GET /v1/models":
            model = {"id": self._attempt.assignment.models[0].endpoint.model, "object": "model"}
            return HTTPStatus.OK, "application/json", json.dumps({"object": "list", "data": [model]})
        if route != "POST /v1/chat/completions":
            return _error(HTTPStatus.NOT_FOUND, "Gatecrew serves an engine only /v1/chat/completions and /v1/models.")
        try:
            request = EngineRequest.model_validate_json(body)
        except ValidationError as error:
            return _error(HTTPStatus.BAD_REQUEST, f"Only text and function calls are served. {describe(error)}")
        with self._turn:
            try:
                if self._serving and not self.fault:
                    return HTTPStatus.OK, *self._complete(request)
            except ContextOverflow as overflow:
                return _error(HTTPStatus.BAD_REQUEST, f"maximum context length: {overflow}", "context_length_exceeded")
            except Exception as fault:
                self.fault = fault
                self._attempt.stop.set()
        return _error(HTTPStatus.BAD_REQUEST, "The task has been stopped.")

    def _complete(self, request: EngineRequest) -> tuple[str, str]:
        attempt = self._attempt
        out_of_time = time.monotonic() > attempt.deadline
        if reason := limit_reached(self._steps, attempt.assignment.limits, out_of_time=out_of_time):
            raise GatecrewError(reason)
        # The engine keeps no note in its history, so those that it has heard are repeated.
        notes = [as_prompt(note).content for step in self._steps for note in step.heard]
        asker = Asker(attempt, *self._label, "\n\n".join([request.system, *notes]).strip(), request.specs)
        reply, tokens = asker.ask(conversation := _Relayed(request.turns(self._replies)))
        self._replies[key_of(reply)], self.last_words = reply, reply.text or self.last_words
        # As text: the results of its calls are the engine's own affair, and no saved call may lack one.
        shown = [reply.text, *(fenced(clip(f"{call.name} {call.arguments}", 4000)) for call in reply.calls)]
        said = Reply(content="\n\n".join(shown).strip())
        self._steps.append(Step(heard=conversation.heard, reply=said, snapshot=self.snapshot, tokens=tokens))
        attempt.keep(self._steps[-1])
        return written(reply, asker.used, stream=bool(request.stream))


def _error(status: HTTPStatus, message: str, code: str | None = None) -> _Answer:
    error = {"message": message, "type": "invalid_request_error", "code": code}
    return status, "application/json", json.dumps({"error": error})
