"""Who may visit one preview: a one-time ticket from the API is exchanged for a cookie on the preview's origin."""

import secrets
import time
from dataclasses import dataclass, field

from gatecrew.errors import GatecrewError
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.previews.models import Preview
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.tokens import authenticate

TICKET_SECONDS = 60
ENTRANCE = "/.gatecrew/open?ticket="
COOKIE_PREFIX = "gatecrew_preview_"


@dataclass(frozen=True)
class Visitor:
    token: str | None = field(repr=False)
    """Stays in this process. The visit ends when it does."""
    origin: str


class Passes:
    def __init__(self, runtime: Runtime, preview_id: str) -> None:
        self._runtime, self._preview_id = runtime, preview_id
        self._tickets: dict[str, tuple[Visitor, float]] = {}
        self._cookies: dict[str, Visitor] = {}

    def link_for(self, visitor: Visitor) -> str:
        ticket = secrets.token_urlsafe(32)
        self._tickets[ticket] = visitor, time.monotonic() + TICKET_SECONDS
        return f"{visitor.origin}{ENTRANCE}{ticket}"

    def redeem(self, ticket: str) -> tuple[Visitor, str] | None:
        """Whose it was, and the value for Set-Cookie."""
        visitor, expiry = self._tickets.pop(ticket, (None, 0))
        if not visitor or expiry < time.monotonic():
            return None
        # Browsers send a host's cookies to all its ports, so each preview's has a name of its own.
        cookie = f"{COOKIE_PREFIX}{self._preview_id}={secrets.token_urlsafe(32)}"
        self._cookies[cookie] = visitor
        secure = "; Secure" if visitor.origin.startswith("https:") else ""
        return visitor, f"{cookie}; Path=/; Max-Age=43200; HttpOnly; SameSite=Lax{secure}"

    def holder(self, cookies: list[str]) -> Visitor | None:
        return next(filter(None, map(self._cookies.get, cookies)), None)

    def is_member(self, visitor: Visitor) -> bool:
        try:
            caller = authenticate(self._runtime, visitor.token)
            with self._runtime.read() as session:
                return bool(find(session, caller, Preview, self._preview_id))
        except GatecrewError:
            return False
