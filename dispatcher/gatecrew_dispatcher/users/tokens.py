"""The two proofs of who is calling: a JWT from signing in, and a revocable API token."""

import secrets
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from typing import Any

from jose import JWTError, jwt
from sqlalchemy import Connection, bindparam, select
from sqlalchemy.orm import Session

from gatecrew.errors import Forbidden, NotFound, Unauthenticated
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.keys import digest_of
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.users.models import ApiToken, Caller, Organisation, User
from gatecrew_dispatcher.users.schemas import NewApiToken

_AUDIENCE, _ALGORITHM, _PREFIX = "gatecrew", "HS256", "gct_"
# Every request runs one of these, and building a query costs more than running it.
_CALLER: tuple[Any, ...] = (User.id, User.username, User.organisation_id, User.is_admin, Organisation.is_tenant)
_ADMITTED = ~User.disabled & ~Organisation.suspended
_SIGNED_IN = (
    select(User.session_generation, *_CALLER)
    .join_from(User, Organisation)
    .where(User.id.in_(bindparam("ids", expanding=True)), _ADMITTED)
)
_TOKEN: tuple[Any, ...] = (ApiToken.read_only, ApiToken.id, ApiToken.integration, ApiToken.project_id)
_TOKEN_HOLDERS = (
    select(ApiToken.digest, ApiToken.expires_at, *_CALLER, *_TOKEN)
    .join_from(ApiToken, User)
    .join(Organisation)
    .where(ApiToken.digest.in_(bindparam("digests", expanding=True)), _ADMITTED)
)


def session_token(runtime: Runtime, user: User) -> str:
    expiry = now() + timedelta(hours=runtime.settings.session_hours)
    claims = {"sub": user.id, "gen": user.session_generation, "aud": _AUDIENCE, "exp": expiry}
    return jwt.encode(claims, runtime.keys.signing_key, _ALGORITHM)


def create_api_token(tx: Transaction, new: NewApiToken) -> tuple[ApiToken, str]:
    secret = _PREFIX + secrets.token_urlsafe(32)
    expiry = now() + timedelta(days=new.expires_in_days) if new.expires_in_days else None
    token = ApiToken(
        user_id=tx.caller.id, digest=digest_of(secret), expires_at=expiry, **new.model_dump(exclude={"expires_in_days"})
    )
    tx.emit("token.created", name=new.name, integration=new.integration)
    return tx.add(token), secret


def revoke_api_token(tx: Transaction, token_id: str) -> None:
    token = tx.session.get(ApiToken, token_id)
    if not token or token.user_id != tx.caller.id:
        raise NotFound("You have no such token.", "List your tokens.")
    tx.session.delete(token)
    tx.emit("token.revoked", name=token.name)


def api_token_of(session: Session, secret: str) -> ApiToken:
    if not (token := session.scalar(select(ApiToken).filter_by(digest=digest_of(secret)))):
        raise NotFound("This is a sign-in, not an API token.", "Make one in the console, under Account.")
    return token


def authenticate(runtime: Runtime, token: str | None, *, integrations: bool = False) -> Caller:
    """An integration token is refused wherever nobody has thought of it."""
    if not token:
        raise Unauthenticated("This needs a token.", "Sign in, and send `Authorization: Bearer TOKEN`.")
    with runtime.database.engine.connect() as connection:  # One query needs neither a session nor a snapshot.
        caller = callers_of(runtime, connection, [token]).get(token)
    if not caller:
        raise Unauthenticated("The token is not valid, or no longer.", "Sign in again.")
    if caller.integration and not integrations:
        remedy = "It can read, and ask for work. A person does the rest in the console."
        raise Forbidden("An integration token cannot do this.", remedy, code="integration_token")
    return caller


def callers_of(runtime: Runtime, connection: Connection, tokens: Collection[str]) -> dict[str, Caller]:
    """By token, for those that are valid at this moment."""
    api_tokens = {token for token in tokens if token.startswith(_PREFIX)}
    return _by_api_tokens(connection, api_tokens) | _by_sessions(runtime, connection, set(tokens) - api_tokens)


def _by_api_tokens(connection: Connection, tokens: set[str]) -> dict[str, Caller]:
    by_digest = {digest_of(token): token for token in tokens}
    rows = connection.execute(_TOKEN_HOLDERS, {"digests": list(by_digest)}) if tokens else ()
    return {by_digest[digest]: Caller(*caller) for digest, expiry, *caller in rows if not expiry or expiry >= now()}


def _by_sessions(runtime: Runtime, connection: Connection, tokens: set[str]) -> dict[str, Caller]:
    claimed = {}
    for token in tokens:
        with suppress(JWTError, ValueError, RecursionError):
            if (claims := _verified(token, runtime.keys.signing_key))["exp"] >= time.time():
                claimed[token] = claims["sub"], claims.get("gen")
    rows = connection.execute(_SIGNED_IN, {"ids": [user_id for user_id, _ in claimed.values()]}) if claimed else ()
    current = {(caller[0], generation): Caller(*caller) for generation, *caller in rows}
    return {token: current[claim] for token, claim in claimed.items() if claim in current}


@lru_cache(maxsize=1024)
def _verified(token: str, key: str) -> dict[str, Any]:
    """Only that the signature is good is remembered. The expiry and the user are looked at each time."""
    required = {"require_exp": True, "require_aud": True, "require_sub": True}
    return jwt.decode(token, key, [_ALGORITHM], required, _AUDIENCE)
