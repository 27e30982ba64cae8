"""One streamed request to a provider, in its dialect."""

import time
from contextlib import closing
from urllib.parse import quote

import httpx2

from gatecrew.model.amendments import amendment, refuses_reasoning
from gatecrew.model.dialects import DIALECTS
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.faults import BadRequest
from gatecrew.model.handover import fitted, with_origin
from gatecrew.model.live_text import AfterThinking
from gatecrew.model.messages import Json, Listener, Reply, Request
from gatecrew.model.wire import Wire, events

# What has worked, by address, model and output limit, so that a refusal is not repeated at every step.
_amended: dict[tuple[str, str, int | None], Json] = {}


class ChatModel:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint, self._dialect, self._wire = endpoint, DIALECTS[endpoint.preset.dialect], Wire(endpoint)

    def list_models(self) -> list[str]:
        return self._wire.list_models()

    def complete(self, request: Request, listener: Listener) -> Reply:
        assembler, live = self._dialect.assembler(), AfterThinking(listener.on_text)

        def check() -> None:
            listener.raise_if_over()
            if time.monotonic() - assembler.progressed_at > self._endpoint.timeout_seconds:
                raise TimeoutError  # Keep-alives hold off the socket's own time-out.

        response = self._send(request)
        assembler.note_progress()
        try:
            with self._wire.translated_errors(), closing(events(response, check)) as stream:
                for event in stream:
                    live.add(assembler.add(event))
                    if assembler.looping:
                        break
                return with_origin(assembler.reply(), self._endpoint)
        finally:
            if usage := assembler.usage(self._endpoint.model, request):
                listener.on_usage(usage)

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
