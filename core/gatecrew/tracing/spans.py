"""Opening spans, which costs next to nothing while traces are off."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from gatecrew.errors import GatecrewError, Stopped
from gatecrew.tracing.lineage import Ancestor

if TYPE_CHECKING:
    from opentelemetry import trace

    from gatecrew.tracing.export import Attributes, Exporter

Traces = Literal["off", "on", "content"]
_exporter: "Exporter | None" = None
_with_content = False
_inherited: "ContextVar[Attributes | None]" = ContextVar("inherited", default=None)


def start_tracing(traces: Traces) -> None:
    global _exporter, _with_content
    if traces != "off":
        from gatecrew.tracing.export import Exporter

        _exporter, _with_content = Exporter(), traces == "content"


def is_tracing() -> bool:
    return _exporter is not None


@dataclass(frozen=True)
class Span:
    open: "trace.Span | None" = None

    def note(self, attributes: "Attributes") -> None:
        if self.open:
            self.open.set_attributes(attributes)

    def quote(self, attribute: str, side: Literal["input", "output"], text: Callable[[], str]) -> None:
        """Prompts, replies and files leave only where that was asked for."""
        if self.open and _with_content:
            self.note(dict.fromkeys((attribute, f"langfuse.observation.{side}"), text()))

    def fail(self, kind: str) -> None:
        if self.open and _exporter:
            _exporter.fail(self.open, kind)


@contextmanager
def span(
    name: str,
    attributes: "Attributes",
    *,
    shared: "Attributes | None" = None,
    under: tuple[Ancestor, ...] = (),
    is_call: bool = False,
) -> Iterator[Span]:
    """`shared` is repeated on every span inside it, since Langfuse filters spans one by one."""
    if not _exporter:
        yield Span()
        return
    token = _inherited.set(shared := shared or _inherited.get() or {})
    with _exporter.span(name, {**shared, **attributes}, under=under, is_call=is_call) as opened:
        try:
            yield Span(opened)
        except Exception as error:
            if not isinstance(error, Stopped):
                _exporter.fail(opened, error.code if isinstance(error, GatecrewError) else type(error).__name__)
            raise
        finally:
            _inherited.reset(token)


def shared_in(project_id: str, line: tuple[Ancestor, ...]) -> "Attributes":
    named = {"langfuse.trace.name": line[0].name} if line else {}
    return {"gatecrew.project.id": project_id, "langfuse.session.id": project_id, **named} if project_id else {}


@lru_cache(maxsize=4096)
def mark(project_id: str, line: tuple[Ancestor, ...]) -> None:
    """Sends each ancestor's span, once. After a restart the very same span is sent again."""
    if _exporter and line:
        mark(project_id, line[:-1])
        workflow = {} if line[1:] else {"gen_ai.operation.name": "invoke_workflow"}
        _exporter.mark(line, {**shared_in(project_id, line), **workflow})
