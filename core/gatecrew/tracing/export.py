"""The OpenTelemetry SDK, set up from its own OTEL_* variables."""

from collections.abc import Mapping
from contextlib import AbstractContextManager

from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.util.instrumentation import InstrumentationScope

from gatecrew.tracing.lineage import Ancestor

Attributes = Mapping[str, str | int | tuple[str, ...]]
_NAME = "gatecrew"


class Exporter:
    """Not the global provider, or libraries such as the MCP SDK would add spans with content of their own."""

    def __init__(self) -> None:
        self._resource = Resource.create({"service.name": _NAME}).merge(OTELResourceDetector().detect())
        self._batches = BatchSpanProcessor(OTLPSpanExporter())
        provider = TracerProvider(resource=self._resource)
        provider.add_span_processor(self._batches)
        self._tracer = provider.get_tracer(_NAME)

    def span(
        self, name: str, attributes: Attributes, *, under: tuple[Ancestor, ...], is_call: bool
    ) -> AbstractContextManager[trace.Span]:
        """Without ancestors, it goes under the span that is open."""
        parent = trace.set_span_in_context(trace.NonRecordingSpan(_context_of(under))) if under else None
        kind = trace.SpanKind.CLIENT if is_call else trace.SpanKind.INTERNAL
        # An exception's text can quote a prompt or a file.
        return self._tracer.start_as_current_span(
            name, parent, kind, attributes, record_exception=False, set_status_on_exception=False
        )

    def mark(self, line: tuple[Ancestor, ...], attributes: Attributes) -> None:
        """The last of the line, as an instant: it may stay open for weeks, and its tree should be whole meanwhile."""
        moment = int(line[-1].began.timestamp() * 10**9)
        self._batches.on_end(
            ReadableSpan(
                line[-1].name,
                context=_context_of(line),
                parent=_context_of(line[:-1]) if line[:-1] else None,
                resource=self._resource,
                attributes=attributes,
                start_time=moment,
                end_time=moment,
                instrumentation_scope=InstrumentationScope(_NAME),
            )
        )

    def fail(self, span: trace.Span, kind: str) -> None:
        span.set_attribute("error.type", kind)
        span.set_status(trace.StatusCode.ERROR)


def _context_of(line: tuple[Ancestor, ...]) -> trace.SpanContext:
    sampled = trace.TraceFlags(trace.TraceFlags.SAMPLED)
    return trace.SpanContext(line[0].number(16), line[-1].number(8), is_remote=True, trace_flags=sampled)
