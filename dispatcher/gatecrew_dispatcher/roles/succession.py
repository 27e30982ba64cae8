"""Who does the work of a role that was deleted, or that now only advises."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.roles.service import roles_of
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Task

# A cancelled task can be retried, so it needs a role that still exists.
UNFINISHED = Task.status != "merged"


def heir_of(session: Session, role: Role) -> Role:
    """The nearest lead that takes tasks, or else the built-in role of its trade."""
    lead = role
    while lead.parent_id:
        if (lead := session.get_one(Role, lead.parent_id)).takes_tasks:
            return lead
    return roles_of(session, role.organisation_id)[role.trade or "backend"]


def itself_or_heir(session: Session, role: Role) -> Role:
    return role if role.takes_tasks else heir_of(session, role)


def pass_tasks_on(tx: Transaction, role_ids: Collection[str], heir: Role) -> None:
    for task in tx.session.scalars(select(Task).where(Task.role_id.in_(role_ids), UNFINISHED)).all():
        task.role = heir
        tx.emit("task.changed", task, key=task.key, fields=["role"])
