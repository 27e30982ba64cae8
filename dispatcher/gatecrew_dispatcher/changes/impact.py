"""Which requirements a change touches, and what rests on them."""

from collections import defaultdict

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.jobs.work import RequirementChange
from gatecrew_dispatcher.documents.service import latest_document
from gatecrew_dispatcher.requirements.models import Requirement
from gatecrew_dispatcher.requirements.service import plannable, same_wording
from gatecrew_dispatcher.roles.succession import itself_or_heir
from gatecrew_dispatcher.stages.models import CODING, REQUIREMENTS, Stage
from gatecrew_dispatcher.stages.state import stage_numbered
from gatecrew_dispatcher.tasks.graph import has_dependants
from gatecrew_dispatcher.tasks.models import Coverage, Task
from gatecrew_leader.requirements import requirements_in


def changes_in(session: Session, iteration_id: str) -> list[RequirementChange]:
    """Against what the tasks were planned for. While stage 1 is open, its latest draft counts as what is wanted."""
    rows = plannable(session, iteration_id)
    before = {row.key: row.text if row.planned_text is None else row.planned_text for row in rows}
    after = {row.key: row.text for row in rows if not row.set_aside}
    stage = stage_numbered(session, iteration_id, REQUIREMENTS)
    if stage.revises and stage.status != "approved" and (draft := latest_document(session, stage)):
        after = {found.key: found.text for found in requirements_in(draft.markdown)}
    served = tasks_serving(session, iteration_id)
    return [
        RequirementChange(
            key=key,
            before=before.get(key, ""),
            after=after.get(key, ""),
            tasks=tuple(task.key for task in served[key]),
            role=next((itself_or_heir(session, task.role).name for task in served[key]), "backend"),
            begun=any(task.draft for task in served[key]),
        )
        for key in sorted(before.keys() | after.keys(), key=lambda key: int(key[1:]))
        if not same_wording(before.get(key, ""), after.get(key, ""))
    ]


def changes_to_plan(session: Session, iteration_id: str) -> list[RequirementChange]:
    """Those that need a task. One that has not begun will read the new wording anyway, or else be dropped."""
    needless = {task.key for task in needless_tasks(session, iteration_id)}
    return [
        change
        for change in changes_in(session, iteration_id)
        if (change.begun or not change.tasks if change.after else not needless.issuperset(change.tasks))
    ]


def needless_tasks(session: Session, iteration_id: str) -> list[Task]:
    """They were planned only for requirements that have just been removed, have not begun, and nothing needs them."""
    removed = Requirement.set_aside & Requirement.planned_text.is_not(None) & (Requirement.changed_at > Task.created_at)
    served = select(Requirement.id).join(Coverage).where(Coverage.task_id == Task.id)
    waiting = select(Task).filter_by(iteration_id=iteration_id, status="blocked", assignee=None)
    query = waiting.where(served.where(removed).exists(), ~served.where(~Requirement.set_aside).exists())
    return [task for task in session.scalars(query).all() if not (task.draft or has_dependants(session, task))]


def tasks_serving(session: Session, iteration_id: str) -> defaultdict[str, list[Task]]:
    """The coding tasks, by requirement's key."""
    served = defaultdict[str, list[Task]](list)
    query = (
        select(Requirement.number, Task).select_from(Coverage).join(Requirement).join(Task, Task.id == Coverage.task_id)
    )
    query = query.join(Stage, Stage.id == Task.stage_id).where(
        Stage.number == CODING, Stage.iteration_id == iteration_id
    )
    for number, task in session.execute(query.where(Task.status != "cancelled").order_by(Task.id)):
        served[f"R{number}"].append(task)
    return served
