"""Telling whether a hook is authentic, and what it says."""

from collections.abc import Mapping
from dataclasses import dataclass

from gatecrew_dispatcher.forges.news import News, Sender


@dataclass(frozen=True)
class Received:
    key: str
    """The same for a repeated delivery: the sender's id for it, or else a digest of the event and the body."""
    event: str
    news: News | None
    """None for an event that means nothing here."""
    problem: str = ""
    """Why an authentic body could not be read."""


def receive(sender: Sender, headers: Mapping[str, str], body: bytes, secret: str) -> Received:
    """Raises `Unauthenticated`. The names of `headers` are in lower case."""
    raise NotImplementedError


def new_secret() -> str:
    raise NotImplementedError
