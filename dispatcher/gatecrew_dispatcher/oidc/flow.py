"""What a browser holds while it visits the provider. It is sealed, so any dispatcher can finish the sign-in."""

import hmac
from datetime import datetime, timedelta

from gatecrew.errors import Conflict, Forbidden
from gatecrew.frozen import Frozen
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.keys import Keys

LIFETIME = timedelta(minutes=10)
_PURPOSE = "OpenID Connect"


class Linking(Frozen):
    """The account whose password was given, as it was at the time."""

    user_id: str
    session_generation: int


class Flow(Frozen):
    state: str
    nonce: str
    verifier: str
    began: datetime
    linking: Linking | None

    def sealed(self, keys: Keys) -> str:
        return keys.seal(self.model_dump_json(), only_for=_PURPOSE)

    @classmethod
    def resumed(cls, keys: Keys, sealed: str, state: str) -> "Flow":
        try:
            flow = cls.model_validate_json(keys.unseal(sealed, only_for=_PURPOSE))
        except (Conflict, ValueError):
            raise outdated() from None
        if flow.began + LIFETIME < now() or not hmac.compare_digest(flow.state.encode(), state.encode()):
            raise outdated()
        return flow


def outdated() -> Forbidden:
    return Forbidden("This sign-in was not begun here, or has run out.", "Begin again.", code="oidc_outdated")
