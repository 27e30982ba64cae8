"""One dispatcher's Prometheus metrics."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from http import HTTPMethod

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gatecrew_dispatcher.operating.readiness import Probes
from gatecrew_dispatcher.operating.work_metrics import work_metrics
from gatecrew_dispatcher.runtime import Runtime

_BUCKETS = (0.01, 0.05, 0.25, 1, 5, 30)


class Metrics:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self.probes = runtime, Probes(runtime)
        self._registry = own = CollectorRegistry()
        self._requests = Counter("gatecrew_http_requests", "Requests.", ["method", "route", "status"], registry=own)
        self._seconds = Histogram(
            "gatecrew_http_request_seconds",
            "Time until the answer began.",
            ["method", "route"],
            buckets=_BUCKETS,
            registry=own,
        )
        self._streams = Gauge("gatecrew_open_streams", "Event streams that are open.", registry=own)
        ProcessCollector(registry=own)
        own.register(self)

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        parts = GaugeMetricFamily("gatecrew_part_ok", "1 while the part is as it should be.", labels=["part"])
        for part in self.probes.readiness().parts:
            parts.add_metric([part.name], part.status == "ok")
        yield parts
        with self._runtime.read() as session:
            yield from work_metrics(session)

    def measuring(self, app: ASGIApp) -> ASGIApp:
        async def measured(scope: Scope, receive: Receive, send: Send) -> None:
            began = time.monotonic()

            async def count_and_send(message: Message) -> None:
                if message["type"] == "http.response.start":
                    self._count(scope, message["status"], time.monotonic() - began)
                    if Headers(raw=message.get("headers", [])).get("content-type", "").startswith("text/event-stream"):
                        answering.enter_context(self._streams.track_inprogress())
                await send(message)

            with ExitStack() as answering:
                await app(scope, receive, count_and_send)

        return measured

    def _count(self, scope: Scope, status: int, seconds: float) -> None:
        """No label comes from the caller, who could otherwise make series without end."""
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
        template = getattr(scope.get("route"), "path", "")
        route = template if template.startswith(("/api/", "/git/")) else "other"
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(method, route).observe(seconds)
