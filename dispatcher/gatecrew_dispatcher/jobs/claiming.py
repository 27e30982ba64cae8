"""Which job is next, and its lease."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from sqlalchemy import ColumnElement, Select, bindparam, func, or_, select
from sqlalchemy.orm import Session

from gatecrew.jobs.assignment import Queue
from gatecrew.jobs.dispatcher import Claim
from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.database.base import new_id, now
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import REFLECTIONS, Attempt, Job, JobInputs
from gatecrew_dispatcher.memory.recall import remember_for
from gatecrew_dispatcher.organisations.lending import WORKERS_QUEUES, of_organisation, served_by
from gatecrew_dispatcher.questions.models import Question
from gatecrew_dispatcher.revisions.models import Revision
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks.graph import has_dependencies, unlanded
from gatecrew_dispatcher.tasks.models import Change, Footing, Task
from gatecrew_dispatcher.tasks.rules import foundations
from gatecrew_dispatcher.tasks.state import set_status
from gatecrew_dispatcher.usage.service import reserve_presumed_call
from gatecrew_dispatcher.users.models import Organisation
from gatecrew_dispatcher.workers.models import Worker

# A project that none of this many attempts was for counts as having waited longest.
_RECENT_ATTEMPTS = 1000


# Whoever is asked whether to go on after failures needs their diagnosis to decide.
_ASKED_TO_GO_ON = select(Question.id).filter_by(iteration_id=Iteration.id, job_id=None, status="open").exists()
_MAY_RUN = or_(
    Iteration.status == "open",
    (Iteration.status != "paused") & or_(*(Job.kind == kind for kind in REFLECTIONS)),
    (Job.kind == "diagnosis") & _ASKED_TO_GO_ON,
)
_CLAIMABLE = (
    (Job.status == "ready")
    & ~Job.awaits_answer
    & (Job.not_before <= bindparam("now", callable_=now))
    & select(Iteration.id).where(Iteration.id == Job.iteration_id, _MAY_RUN).exists()
    & of_organisation(~Organisation.suspended)
)


def claimable() -> ColumnElement[bool]:
    return _CLAIMABLE


def claimable_by(claim: Claim) -> ColumnElement[bool]:
    return _wanted(claim.queue, claim.worker.name, claim.worker.roles)[0]


@lru_cache(maxsize=2048)
def _wanted(queue: Queue, worker: str, roles: tuple[str, ...]) -> tuple[ColumnElement[bool], Select[str], Select[Job]]:
    """Which jobs, the projects that have one, and a project's best: by priority, then by longest remaining path."""
    barred = select(Worker.id).where(Worker.name == worker, Worker.drained | Worker.revoked_at.is_not(None))
    wanted = (Job.queue == queue) & _CLAIMABLE & ~barred.exists()
    if queue in WORKERS_QUEUES:
        wanted &= of_organisation(served_by(worker))
    if roles and queue == "agents":
        wanted &= or_(
            *(
                select(each.id).join(each.role).where(each.id == Job.subject, Role.name.in_(roles)).exists()
                for each in (Task, Call)
            )
        )
    best = select(Job).where(wanted, Job.project_id == bindparam("project_id"))
    best = best.order_by(Job.urgency.desc(), Job.rank.desc(), Job.id).limit(1)
    return wanted, select(Job.project_id).where(wanted).distinct(), best


def next_job(session: Session, claim: Claim) -> Job | None:
    """Projects take turns."""
    _, projects, best = _wanted(claim.queue, claim.worker.name, claim.worker.roles)
    if not (waiting := session.connection().scalars(projects).all()):
        return None
    return session.scalar(best, {"project_id": _whose_turn(session, claim.queue, waiting)})


def lease(tx: Transaction, job: Job, worker: str) -> Attempt:
    _set_running(tx, job)
    if not job.attempts:
        remember_for(tx.session, job)
    job.attempts += 1
    attempt = Attempt(id=new_id(), job=job, number=job.attempts, worker=worker, lease_expires_at=_lease_end(tx))
    tx.session.add(attempt)
    return attempt


def reinstate(tx: Transaction, attempt: Attempt) -> None:
    """For a lost attempt whose worker is back before any other has taken the job."""
    _set_running(tx, attempt.job)
    attempt.job.losses -= 1
    reserve_presumed_call(tx, attempt)
    attempt.end, attempt.ended_at, attempt.lease_expires_at = None, None, _lease_end(tx)
    tx.emit("attempt.returned", attempt.job, worker=attempt.worker, kind=attempt.job.kind)


def _whose_turn(session: Session, queue: Queue, waiting: Sequence[str]) -> str:
    """The project with least running, and among those the one served longest ago."""
    if len(waiting) == 1:
        return waiting[0]
    in_queue = Job.queue == queue
    running = Counter(session.scalars(select(Job.project_id).where(in_queue, Job.status == "running")))
    recent = select(Attempt.id, Attempt.job_id).order_by(Attempt.id.desc()).limit(_RECENT_ATTEMPTS).subquery()
    latest = select(Job.project_id, func.max(recent.c.id)).join(recent, recent.c.job_id == Job.id).where(in_queue)
    served = dict(session.execute(latest.group_by(Job.project_id)).all())
    return min(waiting, key=lambda project: (running[project], served.get(project, ""), project))


def _lease_end(tx: Transaction) -> datetime:
    return now() + timedelta(seconds=tx.runtime.settings.lease_seconds)


def _set_running(tx: Transaction, job: Job) -> None:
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
    job.status, job.held_by = "running", None


def _footing(tx: Transaction, task: Task) -> Footing:
    iteration = task.iteration
    under = foundations(task.id, unlanded(tx.session, iteration.id)) if has_dependencies(tx.session, task) else []
    revisions = [tx.session.get_one(Revision, tx.session.get_one(Task, each).revision_id) for each in under]
    stack = tuple(Change(base=revision.base, commit=revision.commit) for revision in revisions)
    return Footing(tip=iteration.tip, tip_tree=iteration.tip_tree, stack=stack)
