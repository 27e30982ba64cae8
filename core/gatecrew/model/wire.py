"""HTTP to a provider through its vendor's SDK, which is imported on first use because that takes half a second."""

import json
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from importlib import import_module
from typing import Any, cast

import httpx2

from gatecrew.addresses import GuardedTransport
from gatecrew.errors import GatecrewError
from gatecrew.model.dialects import DIALECTS
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.faults import ModelFault, PassingFault, fault_of
from gatecrew.model.messages import Json

MAX_STREAM_BYTES = 64 * 2**20
_PLAIN_HEADERS = ("host", "accept", "content-", "connection", "user-agent", "x-gatecrew-", "anthropic-version")


class Wire:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint, self._dialect = endpoint, DIALECTS[endpoint.preset.dialect]
        vendor = self._dialect.vendor
        self._sdk = import_module(vendor.lower())
        self._client = _client(
            getattr(self._sdk, vendor),
            endpoint.base_url,
            endpoint.key,
            endpoint.allowed_networks,
            endpoint.timeout_seconds,
        )

    def list_models(self) -> list[str]:
        with self.translated_errors():
            listed = self._client.get(self._dialect.models_path, cast_to=httpx2.Response).json()
            return sorted(str(model["id"]) for model in listed["data"] or ())

    def post(self, body: Json, headers: dict[str, str]) -> httpx2.Response:
        with self.translated_errors():
            stream = self._client.post(
                self._dialect.path,
                cast_to=object,
                content=json.dumps(body, ensure_ascii=False).encode(errors="replace"),
                options={"headers": headers},
                stream=True,
                stream_cls=self._sdk.Stream[object],
            )
        return cast(httpx2.Response, stream.response)

    @contextmanager
    def translated_errors(self) -> Iterator[None]:
        try:
            yield
        except self._sdk.APIStatusError as error:
            body = error.response.text
            if self._endpoint.key:
                body = body.replace(self._endpoint.key, "[key]")  # Some providers quote a key that they refuse.
            raise fault_of(error.status_code, body, error.response.headers) from None
        except (self._sdk.APITimeoutError, httpx2.TimeoutException, TimeoutError):
            raise PassingFault(f"The model sent nothing for {self._endpoint.timeout_seconds:.0f} seconds.") from None
        except (self._sdk.APIConnectionError, httpx2.HTTPError) as error:
            cause = error.__cause__ or error
            if isinstance(cause, GatecrewError):
                raise cause from None
            raise PassingFault(f"The connection to {self._client.base_url.host} failed: {cause}.") from None
        except (ValueError, TypeError, AttributeError, KeyError):
            message = f"The provider's answer is not in the {self._dialect.vendor} format."
            raise ModelFault(message, "Check its base URL.") from None


def events(response: httpx2.Response, check: Callable[[], None]) -> Generator[Json, None, None]:
    """Raw events: building the SDK's typed ones costs more than everything else in a call.

    `check` runs whenever bytes arrive, even those that make no event.
    """
    response.stream = _Watched(cast(httpx2.SyncByteStream, response.stream), check)
    with closing(response):
        if "event-stream" not in response.headers.get("content-type", ""):
            yield json.loads(response.read())
            return
        for event in httpx2.EventSource(response, max_event_size=MAX_STREAM_BYTES):
            if event.data.strip() not in ("", "[DONE]"):
                yield json.loads(event.data)


class _Watched(httpx2.SyncByteStream):
    def __init__(self, stream: httpx2.SyncByteStream, check: Callable[[], None]) -> None:
        self._stream, self._check = stream, check

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for part in self._stream:
            self._check()
            if (size := size + len(part)) > MAX_STREAM_BYTES:
                message = f"The model's reply passed {MAX_STREAM_BYTES // 2**20} MiB."
                raise ModelFault(message, "Set an output limit for it.")
            yield part

    def close(self) -> None:
        self._stream.close()


@lru_cache(maxsize=64)
def _client(kind: type, base_url: str, key: str, allowed_networks: tuple[str, ...] | None, timeout: float) -> Any:
    def send_own_key_only(request: httpx2.Request) -> None:
        # The SDKs add credentials from the server's environment, which belong to another provider.
        for name in [name for name in request.headers if not name.startswith(_PLAIN_HEADERS)]:
            del request.headers[name]
        if key:
            request.headers["Authorization"] = f"Bearer {key}"

    http = httpx2.Client(
        transport=None if allowed_networks is None else GuardedTransport(allowed_networks),
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=64),
        event_hooks={"request": [send_own_key_only]},
        follow_redirects=False,
    )
    return kind(
        base_url=base_url,
        api_key="unused",
        http_client=http,
        max_retries=0,
        timeout=httpx2.Timeout(timeout, connect=15),
    )
