"""Whose account an identity opens. Issuer and subject decide; a name or an e-mail address never does."""

from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import select

from gatecrew.errors import Conflict, Forbidden
from gatecrew_dispatcher.access import require_not_suspended
from gatecrew_dispatcher.oidc.flow import Linking, outdated
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.settings import Settings
from gatecrew_dispatcher.users.models import Caller, OutsideIdentity, User
from gatecrew_dispatcher.users.schemas import Username
from gatecrew_dispatcher.users.service import create_user, first_organisation_id, has_users

Claims = dict[str, Any]
_LINK_IT = "If you have an account, sign in with its password and link it under Account. Otherwise ask an admin."


def account_for(tx: Transaction, claims: Claims, linking: Linking | None) -> User:
    key = {"issuer": claims["iss"], "subject": str(claims["sub"])}
    identity = tx.session.scalar(select(OutsideIdentity).filter_by(**key))
    if linking:
        return _link(tx, linking, identity, key)
    if not (identity and identity.linked_by_password) and not _is_admitted(tx.runtime.settings, claims):
        raise Forbidden("This identity has no access to Gatecrew.", _LINK_IT, code="not_admitted")
    if not identity:
        identity = tx.add(OutsideIdentity(**key, user_id=_create(tx, claims).id, linked_by_password=False))
    user = tx.session.get_one(User, identity.user_id)
    if user.disabled:
        raise Forbidden("This account is disabled.", "Ask an admin.", code="disabled")
    require_not_suspended(user)
    return user


def _link(tx: Transaction, linking: Linking, identity: OutsideIdentity | None, key: dict[str, str]) -> User:
    user = tx.session.get_one(User, linking.user_id)
    if user.session_generation != linking.session_generation:
        raise outdated()
    require_not_suspended(user)
    if identity and identity.user_id != user.id:
        raise Conflict("This identity belongs to another account.", "Use a different one.", code="identity_taken")
    if not identity:
        tx.add(OutsideIdentity(**key, user_id=user.id, linked_by_password=True))
        tx.actor = Caller.of(user)
        tx.emit("user.identity_linked", username=user.username, issuer=key["issuer"], subject=key["subject"])
    return user


def _is_admitted(settings: Settings, claims: Claims) -> bool:
    groups = claims.get("groups")
    if isinstance(groups, list) and any(group in settings.oidc_allowed_groups for group in groups):
        return True
    email = _verified_email(claims)
    return any(email.lower().endswith(f"@{domain.lower()}") for domain in settings.oidc_allowed_domains)


def _verified_email(claims: Claims) -> str:
    return str(claims.get("email") or "") if claims.get("email_verified") is True else ""


def _create(tx: Transaction, claims: Claims) -> User:
    if not has_users(tx.session):
        raise Conflict("There is no admin yet.", "Open the link that the server printed.", code="not_set_up")
    username = _username(claims)
    if tx.session.scalar(select(User.id).filter_by(username=username)):
        raise Conflict(f"An account named {username} exists already.", _LINK_IT, code="name_taken")
    return create_user(tx, first_organisation_id(tx.session), username=username, password_hash=None, is_admin=False)


def _username(claims: Claims) -> str:
    """The verified address comes first, because owners add members by name and people choose the other themselves."""
    for name in (_verified_email(claims), claims.get("preferred_username")):
        try:
            return TypeAdapter[str](Username).validate_python(name)
        except ValidationError:
            continue
    raise Forbidden("The identity provider gave no name that can be a username.", _LINK_IT, code="no_username")
