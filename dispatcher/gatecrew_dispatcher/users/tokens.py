"""The two proofs of who is calling: a JWT from signing in, and a revocable API token."""

import hashlib
import secrets
from datetime import timedelta

from jose import JWTError, jwt
from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.errors import NotFound, Unauthenticated
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.users.models import ApiToken, Caller, User

_AUDIENCE, _ALGORITHM, _PREFIX = "gatecrew", "HS256", "gct_"


def session_token(runtime: Runtime, user: User) -> str:
    expiry = now() + timedelta(hours=runtime.settings.session_hours)
    claims = {"sub": user.id, "gen": user.session_generation, "aud": _AUDIENCE, "exp": expiry}
    return jwt.encode(claims, runtime.keys.signing_key, _ALGORITHM)


def create_api_token(tx: Transaction, *, name: str, read_only: bool, days: int | None) -> tuple[ApiToken, str]:
    secret = _PREFIX + secrets.token_urlsafe(32)
    expiry = now() + timedelta(days=days) if days else None
    token = ApiToken(user_id=tx.caller.id, name=name, digest=_digest(secret), read_only=read_only, expires_at=expiry)
    tx.emit("token.created", name=name)
    return tx.add(token), secret


def revoke_api_token(tx: Transaction, token_id: str) -> None:
    token = tx.session.get(ApiToken, token_id)
    if not token or token.user_id != tx.caller.id:
        raise NotFound("You have no such token.", "List your tokens.")
    tx.session.delete(token)
    tx.emit("token.revoked", name=token.name)


def api_token_of(session: Session, secret: str) -> ApiToken:
    if not (token := session.scalar(select(ApiToken).filter_by(digest=_digest(secret)))):
        raise NotFound("This is a sign-in, not an API token.", "Make one in the console, under Account.")
    return token


def authenticate(runtime: Runtime, token: str | None) -> Caller:
    if not token:
        raise Unauthenticated("This needs a token.", "Sign in, and send `Authorization: Bearer TOKEN`.")
    with runtime.read() as session:
        caller = _by_api_token(session, token) if token.startswith(_PREFIX) else _by_session(runtime, session, token)
    if not caller:
        raise Unauthenticated("The token is not valid, or no longer.", "Sign in again.")
    return caller


def _by_api_token(session: Session, secret: str) -> Caller | None:
    query = select(ApiToken, User).join(User).where(ApiToken.digest == _digest(secret), ~User.disabled)
    if not (found := session.execute(query).first()):
        return None
    token, user = found
    return None if token.expires_at and token.expires_at < now() else Caller.of(user, read_only=token.read_only)


def _by_session(runtime: Runtime, session: Session, token: str) -> Caller | None:
    required = {"require_exp": True, "require_aud": True, "require_sub": True}
    try:
        claims = jwt.decode(token, runtime.keys.signing_key, [_ALGORITHM], required, _AUDIENCE)
    except (JWTError, ValueError, RecursionError):
        return None
    user = session.get(User, claims["sub"])
    return Caller.of(user) if user and not user.disabled and user.session_generation == claims.get("gen") else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
