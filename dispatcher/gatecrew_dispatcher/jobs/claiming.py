"""Which job is next, and its lease."""

from datetime import timedelta

from sqlalchemy import ColumnElement, func, select

from gatecrew.jobs.dispatcher import Claim
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import Attempt, Job, JobInputs
from gatecrew_dispatcher.revisions.models import Revision
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks.models import Change, Footing, Task
from gatecrew_dispatcher.tasks.rules import foundations
from gatecrew_dispatcher.tasks.state import has_dependencies, set_status, unlanded


def claimable() -> ColumnElement[bool]:
    in_open_iteration = (
        select(Iteration.id).where(Iteration.id == Job.iteration_id, Iteration.status == "open").exists()
    )
    return (Job.status == "ready") & (Job.not_before <= now()) & in_open_iteration


def lease_next(tx: Transaction, claim: Claim) -> Attempt | None:
    """By priority, then for the project that has least running, then by the longest remaining path."""
    running = select(Job.project_id, func.count().label("jobs")).filter_by(status="running", queue=claim.queue)
    busy = running.group_by(Job.project_id).subquery()
    query = (
        select(Job).outerjoin(busy, busy.c.project_id == Job.project_id).where(Job.queue == claim.queue, claimable())
    )
    order = (Job.urgency.desc(), func.coalesce(busy.c.jobs, 0), Job.rank.desc(), Job.id)
    if not (job := tx.session.scalar(query.order_by(*order).limit(1))):
        return None
    if job.kind == "task":
        task = tx.session.get_one(Task, job.subject)
        if not job.inputs.footing:
            job.inputs = JobInputs(
                footing=_footing(tx, task), environment=job.iteration.project.environment.without_run()
            )
        set_status(tx, task, "running")
    elif job.queue == "leader" and job.attempts:
        stage = tx.session.get_one(Stage, job.subject)
        stage.note = None
        tx.emit("stage.resumed", stage, number=stage.number)
    job.status, job.attempts, job.held_by = "running", job.attempts + 1, None
    expiry = now() + timedelta(seconds=tx.runtime.settings.lease_seconds)
    return tx.add(Attempt(job=job, number=job.attempts, worker=claim.worker.name, lease_expires_at=expiry))


def _footing(tx: Transaction, task: Task) -> Footing:
    iteration = task.iteration
    under = foundations(task.id, unlanded(tx.session, iteration.id)) if has_dependencies(tx.session, task) else []
    revisions = [tx.session.get_one(Revision, tx.session.get_one(Task, each).revision_id) for each in under]
    stack = tuple(Change(base=revision.base, commit=revision.commit) for revision in revisions)
    return Footing(tip=iteration.tip, tip_tree=iteration.tip_tree, stack=stack)
