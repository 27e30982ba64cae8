"""Puts each attempt under its iteration, stage and task."""

from sqlalchemy.orm import Session

from gatecrew.tracing.lineage import Ancestor, Lineage
from gatecrew.tracing.spans import is_tracing, mark
from gatecrew_dispatcher.jobs.models import Attempt
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks.models import Task


def lineage_of(session: Session, attempt: Attempt) -> Lineage | None:
    if not is_tracing():
        return None
    job, iteration = attempt.job, attempt.job.iteration
    name = f"invoke_workflow {iteration.project.name} #{iteration.number}"
    line = [Ancestor(id=iteration.id, name=name, began=iteration.created_at)]
    if job.stage_id:
        stage = session.get_one(Stage, job.stage_id)
        line.append(Ancestor(id=stage.id, name=f"stage {stage.number}: {stage.name}", began=stage.created_at))
    if job.task_id:
        task = session.get_one(Task, job.task_id)
        line.append(Ancestor(id=task.id, name=f"task {task.key}", began=task.created_at))
    mark(job.project_id, tuple(line))
    return Lineage(ancestors=tuple(line), role=session.get_one(Role, attempt.role_id).name if attempt.role_id else "")
