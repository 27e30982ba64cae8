"""A diagnosis holds only while one of its tasks is as the leader found it."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.queue import cancel_jobs
from gatecrew_dispatcher.proposals.models import Proposal
from gatecrew_dispatcher.proposals.offering import withdraw
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Task, TaskStatus


def tasks_of(session: Session, iteration_id: str, diagnosis_id: str) -> Sequence[Task]:
    query = select(Task).filter_by(iteration_id=iteration_id, diagnosis_id=diagnosis_id)
    return session.scalars(query.order_by(Task.id)).all()


def follow_task(tx: Transaction, task: Task, becomes: TaskStatus) -> None:
    """A failure is over with any move; a blocker, once the task's work has ended or a person has taken it."""
    diagnosis_id = task.diagnosis_id
    if diagnosis_id and (task.status == "failed" or task.assignee or becomes in ("in_review", "failed", "cancelled")):
        task.diagnosis_id = None
        if not any(other is not task for other in tasks_of(tx.session, task.iteration_id, diagnosis_id)):
            cancel_jobs(tx, Job.subject == diagnosis_id)
            withdraw(tx, Proposal.id == diagnosis_id)
