"""Diffs, with the line numbers that `reject --line` takes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gatecrew_cli.client.api import Json
from gatecrew_cli.views import screen

_HUNK = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)")
_STYLES = {"+": "green", "-": "red", "@": "cyan"}


class Line(NamedTuple):
    text: str
    old: int | None = None
    new: int | None = None


def lines_of(patch: str) -> Iterator[Line]:
    """From the first hunk on."""
    old, new, begun = 0, 0, False
    for text in patch.removesuffix("\n").split("\n"):
        if hunk := _HUNK.match(text):
            old, new, begun = int(hunk[1]), int(hunk[2]), True
            yield Line(text)
        elif begun:
            was, stays = text.startswith((" ", "-")), text.startswith((" ", "+"))
            yield Line(text, old if was else None, new if stays else None)
            old, new = old + was, new + stays
        elif text.startswith(("old mode", "new mode", "new file mode")) and not text.endswith("file mode 100644"):
            yield Line(text)


def show_patch(patch: str) -> None:
    if not screen.console.is_terminal:
        screen.say(patch.replace("\r\n", "\n"), end="")
        return
    for line in lines_of(patch):
        text = screen.harmless(line.text.removesuffix("\r"))
        screen.say(
            (f"{line.old or '':>4} {line.new or '':>4} ", "dim"), (text, _STYLES.get(text[:1], "")), verbatim=True
        )


def show_files(files: list[Json]) -> None:
    for file in files:
        path = f"{file['old_path']} → {file['path']}" if file["old_path"] else file["path"]
        screen.heading(screen.joined([path, file["status"], f"+{file['additions']} -{file['deletions']}"]))
        if file["truncated"] or file["binary"]:
            screen.say(screen.state("warning", "Binary, so not shown." if file["binary"] else "Too large to show."))
        else:
            show_patch(file["patch"])
    if not files:
        screen.say("\nNo file differs.", style="dim")
