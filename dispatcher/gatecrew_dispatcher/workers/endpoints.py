from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from fastapi import APIRouter
from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict, NotFound
from gatecrew.jobs.assignment import Queue
from gatecrew_dispatcher.access import projects_of, require_admin
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.jobs.models import Attempt, AttemptEnd, JobKind
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Output
from gatecrew_dispatcher.web.paging import Page, Paging
from gatecrew_dispatcher.workers import enrolment
from gatecrew_dispatcher.workers.models import Worker
from gatecrew_dispatcher.workers.presence import ONLINE, busy_slots, listed

router = APIRouter(prefix="/api/agents", tags=["Workers"])
Health = Literal["online", "unwell", "draining", "offline", "revoked"]
WorkerAction = Literal["drain", "resume", "revoke"]


class Capacity(Output):
    queue: Queue
    slots: int
    busy: int


class WorkerView(Output):
    id: str
    name: str
    online: bool
    health: Health
    trouble: str
    """Why it is unwell."""
    sandbox: str
    """Empty for the leader, which runs no commands."""
    roles: list[str]
    """Empty if it serves all."""
    queues: list[Capacity]
    seen_at: datetime
    actions: list[WorkerAction]
    """What an admin can do with it now."""


class WorkerAttempt(Output):
    id: str
    kind: JobKind
    project: str | None
    """Its name, if you are a member."""
    created_at: datetime
    ended_at: datetime | None
    end: AttemptEnd | None


class NewPairingCode(Output):
    code: str
    expires_at: datetime


@router.get("")
def list_workers(caller: SignedIn, runtime: Running, window: Paging) -> Page[WorkerView]:
    """Your organisation's paired workers and all its others seen in the last week, and how busy each is."""
    with runtime.read() as session:
        query = select(Worker).where(listed(), Worker.tenant_id == caller.tenant_id)
        return window.page(session, query, Worker.id, lambda found: _views(session, found))


@router.post("/pairing-codes", status_code=201)
def create_pairing_code(caller: SignedIn, runtime: Running) -> NewPairingCode:
    """A code with which one worker can join. It is shown once. Admins only."""
    require_admin(caller)
    with runtime.write(caller) as tx:
        row, code = enrolment.make_code(tx)
        return NewPairingCode(code=code, expires_at=row.expires_at)


@router.get("/{worker_id}/attempts")
def list_worker_attempts(worker_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[WorkerAttempt]:
    """A worker's history, the newest first. Admins only."""
    with runtime.read() as session:
        query = select(Attempt).filter_by(worker=_find(session, caller, worker_id).name)
        return window.page(
            session, query, Attempt.id, lambda attempts: _history(session, caller, attempts), newest_first=True
        )


@router.post("/{worker_id}/drain")
def drain_worker(worker_id: str, caller: SignedIn, runtime: Running) -> WorkerView:
    """It finishes its jobs and gets no new one. Admins only."""
    return _set_drained(runtime, caller, worker_id, "drain")


@router.post("/{worker_id}/resume")
def resume_worker(worker_id: str, caller: SignedIn, runtime: Running) -> WorkerView:
    """A drained worker gets jobs again. Admins only."""
    return _set_drained(runtime, caller, worker_id, "resume")


@router.post("/{worker_id}/revoke")
def revoke_worker(worker_id: str, caller: SignedIn, runtime: Running) -> WorkerView:
    """Ends a separate worker's access for good, and gives its jobs to others. Admins only."""
    with runtime.write(caller) as tx:
        enrolment.revoke(tx, worker := _find(tx.session, caller, worker_id))
        return _views(tx.session, [worker])[0]


def _set_drained(runtime: Runtime, caller: Caller, worker_id: str, action: WorkerAction) -> WorkerView:
    with runtime.write(caller) as tx:
        worker = _find(tx.session, caller, worker_id)
        if not _actions(worker):
            raise Conflict("The leader and revoked workers are neither drained nor resumed.", "Choose another worker.")
        if action in _actions(worker):
            worker.drained = action == "drain"
            tx.emit("worker.drained" if worker.drained else "worker.resumed", name=worker.name)
        return _views(tx.session, [worker])[0]


def _find(session: Session, caller: Caller, worker_id: str) -> Worker:
    require_admin(caller)
    if not (worker := session.get(Worker, worker_id)) or worker.tenant_id != caller.tenant_id:
        raise NotFound("There is no such worker.", "List the workers.")
    return worker


def _history(session: Session, caller: Caller, attempts: Sequence[Attempt]) -> list[WorkerAttempt]:
    names = dict(session.execute(select(Project.id, Project.name).where(Project.id.in_(projects_of(caller)))).all())
    return [
        WorkerAttempt(
            id=attempt.id,
            kind=attempt.job.kind,
            project=names.get(attempt.job.project_id),
            created_at=attempt.created_at,
            ended_at=attempt.ended_at,
            end=attempt.end,
        )
        for attempt in attempts
    ]


def _views(session: Session, workers: Sequence[Worker]) -> list[WorkerView]:
    busy = busy_slots(session)
    return [
        WorkerView(
            id=worker.id,
            name=worker.name,
            online=_health(worker) not in ("offline", "revoked"),
            health=_health(worker),
            trouble=worker.trouble,
            sandbox=worker.sandbox,
            roles=list(worker.roles),
            queues=[
                Capacity(queue=queue, slots=slots, busy=busy[worker.name, queue])
                for queue, slots in worker.slots.items()
            ],
            seen_at=worker.seen_at,
            actions=_actions(worker),
        )
        for worker in workers
    ]


def _health(worker: Worker) -> Health:
    if worker.revoked_at:
        return "revoked"
    if worker.seen_at <= now() - ONLINE:
        return "offline"
    return "unwell" if worker.trouble else "draining" if worker.drained or worker.leaving else "online"


def _actions(worker: Worker) -> list[WorkerAction]:
    if worker.revoked_at or not (worker.digest or worker.sandbox):
        return []
    turn: WorkerAction = "resume" if worker.drained else "drain"
    return [turn, "revoke"] if worker.digest else [turn]
