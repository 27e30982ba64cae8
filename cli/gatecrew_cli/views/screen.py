"""The terminal. Whatever is printed here stays text: it is never read as markup or as an escape sequence."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.table import Column, Table
from rich.text import Text

from gatecrew.errors import GatecrewError

console = Console(markup=False, emoji=False, highlight=False)
_errors = Console(markup=False, emoji=False, highlight=False, stderr=True)
# Control characters, and those that reorder a line so that code reads differently from how it runs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOOKS = {
    "✓ green": ("approved", "merged", "passed", "proven", "delivered", "pass", "ok", "done", "online", "accepted"),
    "● yellow": ("in_review", "waiting", "proposed", "taken", "paused", "draining"),
    "! yellow": ("concerns", "warning", "unproven", "skipped", "unwell", "delayed", "outdated"),
    "◐ cyan": ("working", "running", "rebasing", "pending"),
    "○ default": ("ready", "open"),
    "✗ red": ("failed", "error"),
}
_LOOK_OF = {status: look.split() for look, statuses in _LOOKS.items() for status in statuses}
Part = str | Text | tuple[str, str]
Cell = str | Callable[[Any], object]
"""An item's field, or a function of the item."""


def harmless(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


class Harmless:
    """Cleans what a renderable comes to, so that no view can forget to."""

    def __init__(self, renderable: RenderableType) -> None:
        self._renderable = renderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for segment in console.render(self._renderable, options):
            yield Segment(harmless(segment.text), segment.style)


def draw(renderable: RenderableType) -> None:
    console.print(Harmless(renderable))


def say(*parts: Part, end: str = "\n", style: str = "", verbatim: bool = False) -> None:
    """A part may be a pair of text and style. On a terminal, whole lines wrap between words unless `verbatim`."""
    unbroken = verbatim or not end or not console.is_terminal
    console.print(Harmless(Text.assemble(*parts, end=end, style=style)), soft_wrap=unbroken)


def heading(text: str) -> None:
    say("\n", (text, "bold"))


def quote(text: str) -> None:
    """Each line is marked, so that a stranger's cannot pass for one of ours."""
    for line in text.splitlines():
        say(("│ ", "dim"), line)


def done(text: str) -> None:
    say(("✓ ", "green"), text)


def hint(text: str, *commands: str) -> None:
    choices = Text("  or  ").join(Text.assemble((command, "bold cyan")) for command in commands)
    say(f"{text}  ", choices, verbatim=True)


def state(status: str, label: str | None = None) -> Text:
    mark, colour = _LOOK_OF.get(status, ("·", "dim"))
    return Text.assemble((f"{mark} {label or status.replace('_', ' ')}", colour))


def moment(timestamp: str | None, form: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromisoformat(timestamp).astimezone().strftime(form) if timestamp else ""


def table(items: Sequence[Any], columns: dict[str, Cell], empty: str = "There are none.") -> None:
    if not items:
        say(empty, style="dim")
        return
    headers = (Column(title.upper(), overflow="fold", no_wrap=title in ("Id", "Status")) for title in columns)
    grid = Table(*headers, box=None, pad_edge=False, header_style="dim")
    for item in items:
        grid.add_row(*(_cell(item, cell) for cell in columns.values()))
    # In a pipe each item keeps to one line, for grep.
    options = console.options if console.is_terminal else console.options.update_width(10_000)
    for line in console.render_lines(grid, options, pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        say(text, verbatim=True)


def _cell(item: Any, cell: Cell) -> Text:
    value = cell(item) if callable(cell) else item[cell]
    if isinstance(value, Text):
        return value
    if isinstance(cell, str) and value is not None:
        if cell.endswith("status"):
            return state(str(value))
        if cell.endswith("_at"):
            return Text(moment(str(value)))
    if value is None or isinstance(value, bool):
        return Text("yes" if value else "")
    return Text(", ".join(value) if isinstance(value, list) else f"{value:,}" if isinstance(value, int) else str(value))


def joined(parts: Iterable[object]) -> str:
    return " · ".join(str(part) for part in parts if part)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def report(error: GatecrewError, *, as_json: bool) -> None:
    if as_json:
        own = {"code": error.code, "detail": error.message, "remedy": error.remedy, "field": error.field}
        print_json(getattr(error, "problem", {"type": "about:blank", "title": "Error", **own}))
    else:
        _errors.print(Harmless(Text.assemble(("Error: ", "bold red"), str(error))), soft_wrap=True)
