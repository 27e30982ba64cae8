"""Deleting a role, and what goes with it."""

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict
from gatecrew_dispatcher.providers.models import ModelAssignment
from gatecrew_dispatcher.roles.chart import Chart
from gatecrew_dispatcher.roles.editing import require_someone_for_the_leader
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.roles.schemas import Removal
from gatecrew_dispatcher.roles.succession import UNFINISHED, heir_of, pass_tasks_on
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Task


def removal_of(session: Session, chart: Chart, role: Role) -> Removal:
    going, kept = _parted(chart, role)
    ids = [each.id for each in going]
    return Removal(
        roles=[each.name for each in going],
        kept=[each.name for each in kept],
        assignments=session.scalars(select(func.count()).where(ModelAssignment.role_id.in_(ids))).one(),
        open_tasks=session.scalars(
            select(func.count()).where(Task.role_id.in_(ids), UNFINISHED, Task.status != "cancelled")
        ).one(),
        heir=heir_of(session, role).name,
    )


def remove_role(tx: Transaction, chart: Chart, role: Role) -> None:
    going, kept = _parted(chart, role)
    if not kept:
        require_someone_for_the_leader(chart, going)
    ids = {each.id for each in going}
    for each in going:
        each.deleted = True
    for each in kept:
        each.parent_id = role.parent_id
    tx.session.execute(delete(ModelAssignment).where(ModelAssignment.role_id.in_(ids)))
    pass_tasks_on(tx, ids, heir_of(tx.session, role))
    tx.emit("role.deleted", name=role.name, roles=len(going))


def _parted(chart: Chart, role: Role) -> tuple[list[Role], list[Role]]:
    if role.built_in:
        raise Conflict(f"The stages need the {role.name}.", "Move it under another role instead.", code="built_in")
    team = chart.team_of(role)
    return [each for each in team if not each.built_in], [each for each in team if each.built_in]
