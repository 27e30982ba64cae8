"""What an attempt reports as it goes."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew.errors import Stopped
from gatecrew.jobs.dispatcher import Progress
from gatecrew_dispatcher.jobs.models import Attempt, SavedStep
from gatecrew_dispatcher.memory.posts import record_posts
from gatecrew_dispatcher.notes.service import mark_read
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.usage.service import record_usage

_ATTEMPT = select(Attempt).where(Attempt.id == bindparam("id"))


def current_attempt(session: Session, attempt_id: str) -> Attempt:
    attempt = session.scalar(_ATTEMPT, {"id": attempt_id})
    if not attempt or attempt.ended_at:
        raise Stopped
    return attempt


def record_progress(tx: Transaction, attempt_id: str, progress: Progress) -> Attempt | None:
    """Returns the attempt if it is still current. What an outdated one spent counts; what it did does not."""
    if not (attempt := tx.session.scalar(_ATTEMPT, {"id": attempt_id})):
        return None
    job = attempt.job
    record_usage(tx, attempt, progress.usage)
    is_new = progress.number == job.steps
    for use in progress.tool_uses if is_new else ():
        tx.emit("tool.called", job, **dict(use))
    if attempt.ended_at:
        return None
    for refusal in progress.refusals if is_new else ():
        tx.emit("isolation.refused", job, worker=attempt.worker, **dict(refusal))
    for skill in progress.unusable_skills:
        tx.emit("skill.unusable", job, **dict(skill))
    if progress.step and is_new:
        tx.store(SavedStep(job_id=job.id, number=job.steps, step=progress.step))
        job.steps, job.losses, job.snapshot = job.steps + 1, 0, progress.step.snapshot
        job.waits = 0
        record_posts(tx, job, progress.step)
        if progress.step.heard:
            mark_read(tx, job, progress.step.heard)
    return attempt
