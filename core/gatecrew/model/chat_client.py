"""One streamed request to a chat-completions endpoint."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from urllib.parse import quote

import httpx2
import openai

from gatecrew.addresses import GuardedTransport
from gatecrew.errors import GatecrewError
from gatecrew.model.chat_format import Json, ReplyAssembler, request_body
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.faults import ModelFault, PassingFault, fault_of
from gatecrew.model.messages import Listener, Reply, Request

MAX_STREAM_BYTES = 64 * 2**20
_PLAIN_HEADERS = ("host", "accept", "content-", "connection", "user-agent", "x-gatecrew-")


class ChatModel:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._client = _client(endpoint.base_url, endpoint.key, endpoint.allowed_networks, endpoint.timeout_seconds)

    def complete(self, request: Request, listener: Listener) -> Reply:
        assembler, began = ReplyAssembler(), time.monotonic()
        try:
            with self._translated_errors():
                for chunk in self._chunks(request):
                    listener.raise_if_over()
                    if text := assembler.add(chunk):
                        listener.on_text(text)
                    if assembler.looping:
                        break
                return assembler.reply()
        finally:
            if usage := assembler.usage(self._endpoint.model, time.monotonic() - began):
                listener.on_usage(usage)

    def list_models(self) -> list[str]:
        with self._translated_errors():
            listed = self._client.get("/models", cast_to=httpx2.Response).json()
            return sorted(str(model["id"]) for model in listed["data"] or ())

    def _chunks(self, request: Request) -> Iterator[Json]:
        # Raw chunks: building the SDK's typed ones costs more than everything else in a call.
        response = self._client.post(
            "/chat/completions",
            cast_to=object,
            content=json.dumps(request_body(request, self._endpoint), ensure_ascii=False).encode(errors="replace"),
            options={"headers": {"X-Gatecrew-Purpose": request.purpose, "X-Gatecrew-Subject": quote(request.subject)}},
            stream=True,
            stream_cls=openai.Stream[object],
        ).response
        try:
            if "event-stream" not in response.headers.get("content-type", ""):
                yield json.loads(b"".join(_within_limit(response, part) for part in response.iter_bytes()))
                return
            for event in httpx2.EventSource(response, max_event_size=MAX_STREAM_BYTES):
                if _within_limit(response, event.data.encode()).strip() not in (b"", b"[DONE]"):
                    yield json.loads(event.data)
        finally:
            response.close()

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except openai.APIStatusError as error:
            body = error.response.text
            if self._endpoint.key:
                body = body.replace(self._endpoint.key, "[key]")  # Some providers quote a key that they refuse.
            raise fault_of(error.status_code, body, error.response.headers) from None
        except (openai.APITimeoutError, httpx2.TimeoutException):
            raise PassingFault(f"The model sent nothing for {self._endpoint.timeout_seconds:.0f} seconds.") from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            cause = error.__cause__ or error
            if isinstance(cause, GatecrewError):
                raise cause from None
            raise PassingFault(f"The connection to {self._client.base_url.host} failed: {cause}.") from None
        except (ValueError, TypeError, AttributeError, KeyError):
            raise ModelFault("The provider's answer is not in the OpenAI format.", "Check its base URL.") from None


def _within_limit(response: httpx2.Response, part: bytes) -> bytes:
    if response.num_bytes_downloaded > MAX_STREAM_BYTES:
        raise ModelFault(f"The model's reply passed {MAX_STREAM_BYTES // 2**20} MiB.", "Set an output limit for it.")
    return part


@lru_cache(maxsize=64)
def _client(base_url: str, key: str, allowed_networks: tuple[str, ...] | None, timeout: float) -> openai.OpenAI:
    def send_own_key_only(request: httpx2.Request) -> None:
        # The SDK adds credentials from the server's environment, which belong to another provider.
        for name in [name for name in request.headers if not name.startswith(_PLAIN_HEADERS)]:
            del request.headers[name]
        if key:
            request.headers["Authorization"] = f"Bearer {key}"

    http = httpx2.Client(
        transport=None if allowed_networks is None else GuardedTransport(allowed_networks),
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=64),
        event_hooks={"request": [send_own_key_only]},
    )
    return openai.OpenAI(
        base_url=base_url,
        api_key="unused",
        http_client=http,
        max_retries=0,
        timeout=httpx2.Timeout(timeout, connect=15),
    )
