"""Tasks as the API shows them, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew_dispatcher.iterations.state import is_changeable
from gatecrew_dispatcher.requirements.models import Requirement
from gatecrew_dispatcher.tasks import rules
from gatecrew_dispatcher.tasks.models import Coverage, Dependency, Task
from gatecrew_dispatcher.tasks.schemas import TaskView
from gatecrew_dispatcher.tasks.state import actions_of

_COPIED = [
    name for name in TaskView.model_fields if name not in ("role", "depends_on", "requirements", "note", "actions")
]
_EDGES = (
    select(Dependency.task_id, Task.key, Task.status)
    .join(Task, Task.id == Dependency.depends_on_id)
    .where(Dependency.task_id.in_(bindparam("ids")))
    .order_by(Task.id)
)
_LINKS = (
    select(Coverage.task_id, Requirement.number)
    .join(Requirement)
    .where(Coverage.task_id.in_(bindparam("ids")))
    .order_by(Requirement.number)
)


def task_views(session: Session, tasks: Sequence[Task]) -> list[TaskView]:
    """The tasks are of one iteration."""
    if not tasks:
        return []
    which = {"ids": [task.id for task in tasks]}
    under, covered = defaultdict[str, dict[str, str]](dict), defaultdict[str, list[str]](list)
    for task_id, key, status in session.execute(_EDGES, which):
        under[task_id][key] = status
    for task_id, number in session.execute(_LINKS, which):
        covered[task_id].append(f"R{number}")
    changeable = is_changeable(tasks[0].iteration)

    def view(task: Task) -> TaskView:
        return TaskView(
            **{name: getattr(task, name) for name in _COPIED},
            role=task.role.name,
            depends_on=list(under[task.id]),
            requirements=covered[task.id],
            note=task.note or rules.stranded_note(task.status, under[task.id]),
            actions=actions_of(task) if changeable and not task.left_behind else [],
        )

    return [view(task) for task in tasks]
