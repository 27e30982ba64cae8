"""An adviser's address and token."""

from typing import Annotated

import httpx2
from pydantic import AfterValidator, Field, HttpUrl
from pydantic_core import PydanticCustomError

from gatecrew.addresses import permitted_address
from gatecrew.errors import InvalidInput
from gatecrew_dispatcher.access import is_operator, require_admin
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.web.fields import AS_LINE


def _address(typed: str) -> str:
    if not typed:
        return ""
    url = HttpUrl(typed)
    if url.username or url.password or url.query or url.fragment:
        raise PydanticCustomError("not_plain", "It is shown to everyone, so it may have no credentials or query")
    return str(url).rstrip("/")


AdviserAddress = Annotated[str, Field(max_length=2000), AS_LINE, AfterValidator(_address)]


def require_reachable(runtime: Runtime, caller: Caller, address: str | None) -> None:
    """An early answer, outside any transaction. Each consult is guarded again."""
    if address and not is_operator(caller):
        require_admin(caller)
        permitted_address(httpx2.URL(address).raw_host.decode(), runtime.settings.allowed_networks)


def entrust(tx: Transaction, role: Role, *, address_given: bool, token: str | None) -> None:
    """For what an admin enters. An address from a bundle or a copy is guarded, and has no token."""
    if address_given:
        role.adviser_trusted = is_operator(tx.caller)
    if token and not role.kit.adviser:
        raise InvalidInput(f"{role.name} is not an adviser.", "Give its address too.", field="adviser_token")
    if token is not None:
        role.sealed_adviser_token = tx.runtime.keys.seal(token, only_for=role.kit.adviser) if token else None
