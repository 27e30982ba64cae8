"""Unlike a rollback, reopening sets no work aside: only the gates have to be passed again."""

from sqlalchemy import select, update

from gatecrew_dispatcher.changes.revising import offer_unchanged, unanswered_comments
from gatecrew_dispatcher.decisions.models import Decision
from gatecrew_dispatcher.iterations.state import require_live, require_real
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.queue import active_jobs, cancel_jobs, close
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages import rules
from gatecrew_dispatcher.stages import state as stages
from gatecrew_dispatcher.stages.models import CODING, Stage
from gatecrew_dispatcher.stages.schemas import Rejection
from gatecrew_dispatcher.stages.service import reject
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.models import Task


def reopen_document(tx: Transaction, stage: Stage, comment: str) -> None:
    """With a comment the leader revises it. Without one it is back in review, for a person to edit."""
    iteration = stage.iteration
    require_live(iteration)
    require_real(iteration.project)
    rules.require("reopen", stage.number, stage.status)
    from_here = select(Stage).filter_by(iteration_id=iteration.id).where(Stage.number >= stage.number)
    reopened = tx.session.scalars(from_here.order_by(Stage.number)).all()
    ids = [each.id for each in reopened]
    tx.emit("stage.reopened", stage, number=stage.number, version=stage.version, reason=comment[:500])
    gates = update(Decision).where(Decision.stage_id.in_(ids), Decision.task_id.is_(None))
    tx.session.execute(gates.where(Decision.id.not_in(unanswered_comments(ids))).values(superseded=True))
    cancel_jobs(tx, Job.subject.in_(ids))
    _hold_agents(tx, iteration.id)
    for each in reopened:
        each.revises = each.revises or (
            each.status not in rules.UNSTARTED and (each.version > 0 or each.number >= CODING)
        )
        if each is not stage and each.status != "locked":
            stages.set_status(tx, each, "locked")
    offer_unchanged(tx, stage)
    if comment:
        reject(tx, stage, Rejection(version=stage.version, comment=comment), verdict="reopen")


def _hold_agents(tx: Transaction, iteration_id: str) -> None:
    """They would work to a plan that is no longer approved. Each goes on later from the files that it has."""
    for job in active_jobs(tx, Job.iteration_id == iteration_id, Job.kind == "task"):
        close(tx, job, "cancelled", "cancelled")
        tasks.set_status(tx, tx.session.get_one(Task, job.subject), "blocked")
