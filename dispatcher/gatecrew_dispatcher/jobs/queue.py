"""Putting jobs on their queues, and taking them off again."""

from datetime import timedelta

from sqlalchemy import ColumnElement, bindparam, select

from gatecrew.jobs.assignment import Queue
from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.database.base import Row, now
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import ACTIVE, REFLECTIONS, Attempt, AttemptEnd, Job, JobInputs, JobKind, JobStatus
from gatecrew_dispatcher.questions.cards import cancel_cards
from gatecrew_dispatcher.questions.models import Question
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Draft, Priority, Task

_QUEUES: dict[JobKind, Queue] = {
    "document": "leader",
    "plan": "leader",
    "challenge": "leader",
    "review": "reviews",
    "diagnosis": "reviews",
    "task": "agents",
    "call": "agents",
    "check": "checks",
    "briefing": "reviews",
    "lessons": "reviews",
}
URGENCY: dict[Priority, int] = {"critical": 2, "standard": 1, "exploratory": 0}
LONGEST_WAIT_SECONDS = 86_400
_NO_INPUTS = JobInputs()
_ACTIVE_JOB = select(Job).where(Job.subject == bindparam("subject"), Job.status.in_(ACTIVE))


def enqueue(
    tx: Transaction,
    kind: JobKind,
    subject: Row,
    iteration: Iteration,
    *,
    owner: Row | None = None,
    inputs: JobInputs = _NO_INPUTS,
    queue: Queue | None = None,
) -> Job:
    """`owner` is the stage or task that the job is shown under, where that is not its subject."""
    task = subject if isinstance(subject, Task) else None
    job = Job(
        project_id=iteration.project_id,
        iteration_id=iteration.id,
        stage_id=getattr(owner or subject, "stage_id", None),
        task_id=getattr(owner or subject, "task_id", None),
        kind=kind,
        queue=queue or _QUEUES[kind],
        subject=subject.id,
        inputs=inputs,
        urgency=-1 if kind in REFLECTIONS else URGENCY[task.priority if task else "standard"],
        rank=task.rank if task else 0,
    )
    tx.session.add(job)
    tx.signal("jobs", job.queue)
    return job


def repeat(tx: Transaction, job: Job, inputs: JobInputs) -> None:
    same = ("project_id", "iteration_id", "stage_id", "task_id", "kind", "queue", "subject", "urgency", "rank")
    tx.session.add(Job(**{name: getattr(job, name) for name in same}, inputs=inputs))
    tx.signal("jobs", job.queue)


def active_jobs(tx: Transaction, *which: ColumnElement[bool]) -> list[Job]:
    return list(tx.session.scalars(select(Job).where(Job.status.in_(ACTIVE), *which)))


def active_job(tx: Transaction, subject: str | None) -> Job | None:
    return tx.session.scalar(_ACTIVE_JOB, {"subject": subject})


def cancel_jobs(tx: Transaction, *which: ColumnElement[bool]) -> None:
    """A running one's worker learns of it with its next heartbeat."""
    for job in active_jobs(tx, *which):
        close(tx, job, "cancelled", "cancelled")


def close(tx: Transaction, job: Job, status: JobStatus, end: AttemptEnd, running: Attempt | None = None) -> None:
    _end_attempt(tx, job, end, running)
    job.status = status
    if job.awaits_answer:
        cancel_cards(tx, Question.job_id == job.id)
        _cancel_calls(tx, job)
    if job.kind == "task" and job.snapshot and job.inputs.footing:
        # However the job ended, the next one on its task starts from the files that it left.
        tx.session.get_one(Task, job.subject).draft = Draft(footing=job.inputs.footing, tree=job.snapshot)


def put_back(tx: Transaction, job: Job, end: AttemptEnd, *, seconds: float = 0) -> None:
    _end_attempt(tx, job, end)
    job.status, job.not_before = "ready", now() + timedelta(seconds=min(seconds, LONGEST_WAIT_SECONDS))
    if not seconds:
        tx.signal("jobs", job.queue)


def _cancel_calls(tx: Transaction, caller: Job) -> None:
    for call in tx.session.scalars(select(Call).filter_by(job_id=caller.id, status="open")).all():
        call.status = "cancelled"
        cancel_jobs(tx, Job.subject == call.id)


def _end_attempt(tx: Transaction, job: Job, end: AttemptEnd, running: Attempt | None = None) -> None:
    if job.status == "running":
        attempt = running or tx.session.scalars(select(Attempt).filter_by(job_id=job.id, ended_at=None)).one()
        attempt.end, attempt.ended_at, attempt.lease_expires_at = end, now(), None
        tx.signal("attempts", job.id)
