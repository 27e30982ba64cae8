"""Deletes the steps of jobs that ended long ago. Documents, revisions, decisions, usage and events stay."""

from datetime import timedelta

from sqlalchemy import delete, select, update

from gatecrew.rounds import Rounds
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.jobs.models import ACTIVE, Attempt, Job, SavedStep
from gatecrew_dispatcher.outages import surviving
from gatecrew_dispatcher.runtime import Runtime

# Every other writer waits for a batch, and gets its turn in the pause.
JOBS_PER_BATCH, PAUSE_SECONDS = 10, 0.1
ROUND = timedelta(hours=1)


class Retention(Rounds):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__("retention")
        self._runtime = runtime
        self._kept = timedelta(days=runtime.settings.step_retention_days)

    def start(self) -> None:
        if self._kept:
            super().start()

    def round(self) -> float:
        with surviving("Old steps could not be deleted"):
            if self._prune_batch():
                return PAUSE_SECONDS
        return max(1, min(self._kept, ROUND).total_seconds())

    def _prune_batch(self) -> bool:
        recent = select(Attempt.id).where(Attempt.job_id == Job.id, Attempt.ended_at > now() - self._kept).exists()
        due = select(Job.id).where(Job.status.not_in(ACTIVE), Job.steps > 0, ~Job.steps_expired, ~recent)
        with self._runtime.read() as session:
            if not (found := session.scalars(due.limit(JOBS_PER_BATCH)).all()):
                return False
        with self._runtime.write() as tx:
            jobs = tx.session.scalars(due.where(Job.id.in_(found))).all()
            tx.session.execute(delete(SavedStep).where(SavedStep.job_id.in_(jobs)))
            tx.session.execute(update(Job).where(Job.id.in_(jobs)).values(steps_expired=True))
        return True
