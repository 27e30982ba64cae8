"""Telling whether a hook is authentic, and what it says."""

import base64
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from gatecrew_dispatcher.forges.adapters import generic, gitea, gitee, github, gitlab
from gatecrew_dispatcher.forges.news import News, Sender
from gatecrew_dispatcher.forges.payload import Payload, Unreadable, digest
from gatecrew_dispatcher.forges.signatures import SECRET_PREFIX, json_of, require_authentic

_ADAPTERS: dict[Sender, Callable[[str, Payload], News | None]] = {
    "github": github.news_of,
    "gitlab": gitlab.news_of,
    "gitea": gitea.news_of,
    "gitee": gitee.news_of,
    "generic": generic.news_of,
}
_EVENT_HEADERS = {
    "github": ("x-github-event",),
    "gitlab": ("x-gitlab-event",),
    "gitea": ("x-gitea-event", "x-forgejo-event"),
    "gitee": ("x-gitee-event",),
}
_DELIVERY_HEADERS = {
    "github": ("x-github-delivery",),
    "gitlab": ("webhook-id", "idempotency-key"),  # Not X-Gitlab-Event-UUID, which chained hooks share.
    "gitea": ("x-gitea-delivery", "x-forgejo-delivery"),
}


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
    require_authentic(sender, headers, body, secret)
    event = _event(sender, headers)
    key = _first(headers, _DELIVERY_HEADERS.get(sender, ())) or digest(event, body)
    try:
        payload = Payload.parse(json_of(body))
        if not isinstance(payload.value, dict):
            raise Unreadable("it is not a JSON object")
        return Received(key, event, _ADAPTERS[sender](event, payload))
    except Unreadable as why:
        return Received(key, event, None, f"The body could not be read: {why}.")


def new_secret() -> str:
    """In the form that GitLab's signing needs, without the + and / that shells and forms trip over."""
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32), altchars=b"Aa").decode()


def _event(sender: Sender, headers: Mapping[str, str]) -> str:
    if sender == "generic":
        return "result"
    if sender == "gitee" and headers.get("x-gitee-ping") == "true":
        return "ping"  # It has the name and the body of a real event.
    return _first(headers, _EVENT_HEADERS[sender]) or "unnamed"


def _first(headers: Mapping[str, str], names: tuple[str, ...]) -> str:
    return next(filter(None, (Payload(headers.get(name)).line() for name in names)), "")
