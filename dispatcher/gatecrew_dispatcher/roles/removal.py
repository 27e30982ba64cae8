"""Deleting a role, and what goes with it."""

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict
from gatecrew_dispatcher.providers.models import Assignment
from gatecrew_dispatcher.roles.chart import Chart
from gatecrew_dispatcher.roles.editing import require_someone_for_the_leader
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.roles.schemas import Removal
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Task

# A cancelled task can be retried, so it needs a role that still exists.
_UNFINISHED = Task.status != "merged"


def removal_of(session: Session, chart: Chart, role: Role) -> Removal:
    going, kept = _parted(chart, role)
    ids = [each.id for each in going]
    return Removal(
        roles=[each.name for each in going],
        kept=[each.name for each in kept],
        assignments=session.scalars(select(func.count()).where(Assignment.role_id.in_(ids))).one(),
        open_tasks=session.scalars(
            select(func.count()).where(Task.role_id.in_(ids), _UNFINISHED, Task.status != "cancelled")
        ).one(),
        heir=_heir(chart, role).name,
    )


def remove_role(tx: Transaction, chart: Chart, role: Role) -> None:
    going, kept = _parted(chart, role)
    if not kept:
        require_someone_for_the_leader(chart, going)
    ids, heir = {each.id for each in going}, _heir(chart, role)
    for each in going:
        each.deleted = True
    for each in kept:
        each.parent_id = role.parent_id
    for each in chart.roles.values():
        if each.kit.fallback_id in ids:
            each.kit = each.kit.model_copy(update={"fallback_id": ""})
    tx.session.execute(delete(Assignment).where(Assignment.role_id.in_(ids)))
    for task in tx.session.scalars(select(Task).where(Task.role_id.in_(ids), _UNFINISHED)).all():
        task.role = heir
        tx.emit("task.changed", task, key=task.key, fields=["role"])
    tx.emit("role.deleted", name=role.name, roles=len(going))


def _parted(chart: Chart, role: Role) -> tuple[list[Role], list[Role]]:
    if role.built_in:
        raise Conflict(f"The stages need the {role.name}.", "Move it under another role instead.", code="built_in")
    team = chart.team_of(role)
    return [each for each in team if not each.built_in], [each for each in team if each.built_in]


def _heir(chart: Chart, role: Role) -> Role:
    lead = chart.above(role)[0]
    return lead if lead.takes_tasks else chart.by_name[role.trade or "backend"]
