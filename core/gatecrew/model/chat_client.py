"""One streamed request to a provider, in its dialect."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing
from contextvars import copy_context
from threading import Thread
from typing import TypeVar
from urllib.parse import quote

import httpx2

from gatecrew.model.amendments import amendment, refuses_reasoning
from gatecrew.model.assembly import Assembler
from gatecrew.model.dialects import DIALECTS
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.faults import BadRequest
from gatecrew.model.handover import fitted, with_origin
from gatecrew.model.live_text import AfterThinking
from gatecrew.model.messages import Json, Listener, Reply, Request
from gatecrew.model.wire import Wire, events

Given = TypeVar("Given")
Got = TypeVar("Got")

# What has worked, by address, model and output limit, so that a refusal is not repeated at every step.
_amended: dict[tuple[str, str, int | None], Json] = {}


class ChatModel:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint, self._dialect, self._wire = endpoint, DIALECTS[endpoint.preset.dialect], Wire(endpoint)

    def list_models(self) -> list[str]:
        return self._wire.list_models()

    def complete(self, request: Request, listener: Listener) -> Reply:
        """However it ends, its usage is reported first, and from the caller's own thread."""
        listener.raise_if_over()
        assembler = self._dialect.assembler()
        try:
            return _interruptibly(lambda: self._read(request, listener, assembler), listener)
        finally:
            if usage := assembler.usage(self._endpoint.model, request):
                listener.on_usage(usage)

    def _read(self, request: Request, listener: Listener, assembler: Assembler) -> Reply:
        endpoint, live = self._endpoint, AfterThinking(listener.on_text)
        most_tokens = None if endpoint.output_limit else endpoint.longest_reply

        def check() -> None:
            listener.raise_if_over()
            if time.monotonic() - assembler.progressed_at > endpoint.timeout_seconds:
                raise TimeoutError  # Keep-alives hold off the socket's own time-out.

        response = _noting_refusal(assembler, self._send, request)
        assembler.note_progress()
        with self._wire.translated_errors(), closing(events(response, check)) as stream:
            for event in stream:
                live.add(_noting_refusal(assembler, assembler.add, event))
                if assembler.runs_away(most_tokens):
                    return assembler.cut_reply()
            return with_origin(assembler.reply(), endpoint)

    def _send(self, request: Request) -> httpx2.Response:
        endpoint = self._endpoint
        headers = {"X-Gatecrew-Purpose": request.purpose, "X-Gatecrew-Subject": quote(request.subject)}
        known_as = (endpoint.base_url, endpoint.model, endpoint.output_limit)
        changes, keep_reasoning, tried = _amended.get(known_as, {}), True, list[set[str]]()
        while True:
            body = self._body(fitted(request, endpoint, keep_reasoning=keep_reasoning), changes)
            try:
                response = self._wire.post(body, headers)
            except BadRequest as refusal:
                if keep_reasoning and refuses_reasoning(refusal.body):
                    keep_reasoning = False
                elif (change := amendment(body, refusal.body)) and set(change) not in tried:
                    tried.append(set(change))
                    changes = changes | change
                else:
                    raise
            else:
                if tried:
                    _amended[known_as] = changes
                return response

    def _body(self, request: Request, changes: Json) -> Json:
        endpoint = self._endpoint
        body = {
            "model": endpoint.model,
            "stream": True,
            **self._dialect.body(request, endpoint),
            endpoint.preset.output_limit_parameter: endpoint.output_limit,
            **changes,
        }
        return {name: value for name, value in body.items() if value is not None}


def _noting_refusal(assembler: Assembler, step: Callable[[Given], Got], given: Given) -> Got:
    try:
        return step(given)
    except Exception:
        assembler.refused = True
        raise


def _interruptibly(read: Callable[[], Reply], listener: Listener) -> Reply:
    """A blocked read cannot be interrupted, so it happens on a thread that can be left behind."""
    future: Future[Reply] = Future()

    def call() -> None:
        try:
            future.set_result(read())
        except Exception as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=[call], name="model-call", daemon=True).start()
    while True:
        done = wait([future], timeout=0.1).done
        listener.raise_if_over()
        if done:
            return future.result()
