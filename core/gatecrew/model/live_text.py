"""Decides, piece by piece, what of a reply may be shown while it is written."""

from collections.abc import Callable

_OPEN, _CLOSE = "<think>", "</think>"


class AfterThinking:
    """Passes on all but an opening `<think>` block."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show, self._held = show, ""
        self._thinking = self._past = False

    def add(self, text: str) -> None:
        self._held += text
        if not (self._past or self._thinking):
            if _OPEN.startswith(self._held.lstrip()):
                return
            self._thinking = self._held.lstrip().startswith(_OPEN)
        if self._thinking:
            _, closed, after = self._held.partition(_CLOSE)
            self._held, self._thinking = after.lstrip() if closed else self._held[-len(_CLOSE) :], not closed
        if not self._thinking:
            shown, self._held, self._past = self._held, "", True
            if shown:
                self._show(shown)


class Before:
    """Passes on what comes before a marker."""

    def __init__(self, marker: str, show: Callable[[str], None]) -> None:
        self._marker, self._show, self._held, self._reached = marker, show, "", False

    def add(self, text: str) -> None:
        if self._reached:
            return
        before, found, _ = (self._held + text).partition(self._marker)
        sizes = () if found else range(len(self._marker) - 1, 0, -1)
        self._held = next((before[-size:] for size in sizes if before.endswith(self._marker[:size])), "")
        self._reached = bool(found)
        if shown := before.removesuffix(self._held):
            self._show(shown)

    def end(self) -> None:
        if self._held:
            self._show(self._held)
