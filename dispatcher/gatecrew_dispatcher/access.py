"""Who may see and do what. Every read of a project's data on someone's behalf goes through here."""

from collections.abc import Sequence
from typing import TypeVar

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from gatecrew.addresses import permitted_address
from gatecrew.errors import Forbidden, GatecrewError, InvalidInput, NotFound
from gatecrew_dispatcher.database.base import ProjectRow
from gatecrew_dispatcher.projects.models import Member, MemberRole, Project
from gatecrew_dispatcher.users.models import Caller, User

Scoped = TypeVar("Scoped", bound=ProjectRow | Project)
_RANKS: tuple[MemberRole, ...] = ("viewer", "reviewer", "owner")


def projects_of(caller: Caller, at_least: MemberRole = "viewer") -> Select[str]:
    """Being an admin opens no project."""
    query = select(Member.project_id).where(
        Member.user_id == caller.id, Member.role.in_(_RANKS[_RANKS.index(at_least) :])
    )
    return query.where(Member.project_id == caller.only_project_id) if caller.only_project_id else query


def projects_by_user(session: Session, user_ids: set[str]) -> dict[str, frozenset[str]]:
    found: dict[str, list[str]] = {user_id: [] for user_id in user_ids}
    for user_id, project_id in session.execute(
        select(Member.user_id, Member.project_id).where(Member.user_id.in_(user_ids))
    ):
        found[user_id].append(project_id)
    return {user_id: frozenset(projects) for user_id, projects in found.items()}


def find(session: Session, caller: Caller, table: type[Scoped], row_id: str, need: MemberRole = "viewer") -> Scoped:
    row = session.get(table, row_id)
    member = session.get(Member, (row.project_id, caller.id)) if row else None
    if not row or not member or caller.only_project_id not in (None, row.project_id):
        raise NotFound(f"There is no such {table.__name__.lower()}.", "Check the id, or ask the owner to add you.")
    if _RANKS.index(member.role) < _RANKS.index(need):
        raise Forbidden(f"You are a {member.role} of this project.", f"Ask its owner; this takes the role {need}.")
    return row


def projects_asked_for(session: Session, caller: Caller, project_id: str | None) -> Select[str] | list[str]:
    """That one, or else all of the caller's."""
    return [find(session, caller, Project, project_id).id] if project_id else projects_of(caller)


def require_writer(caller: Caller) -> None:
    if caller.read_only:
        raise Forbidden("This token can only read.", "Use one that can write.", code="read_only_token")


def require_admin(caller: Caller) -> None:
    if not caller.is_admin:
        raise Forbidden("Only an admin can do this.", "Ask an admin.")


def is_operator(caller: Caller) -> bool:
    """An admin of the first organisation. Only they may reach the server's own files, network and programs."""
    return caller.is_admin and not caller.in_tenant


def require_operator(caller: Caller) -> None:
    if caller.in_tenant:
        raise Forbidden("Only an operator of this installation can do this.", "Ask whoever runs the server.")
    require_admin(caller)


def require_open_host(caller: Caller, host: str, allowed: Sequence[str], *, field: str) -> None:
    """For a clear error now; each connection is guarded again. It asks DNS, so it belongs in no transaction."""
    try:
        if not is_operator(caller):
            permitted_address(host, allowed)
    except GatecrewError as error:
        raise InvalidInput(error.message, error.remedy, code=error.code, field=field) from None


def require_not_suspended(user: User) -> None:
    if user.organisation.suspended:
        raise Forbidden("Your organisation is suspended.", "Ask whoever runs the server.", code="suspended")
