from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from fastapi import APIRouter
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from gatecrew.jobs.work import Queue
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.jobs.models import Attempt, Job
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Output
from gatecrew_dispatcher.web.paging import Page, Paging
from gatecrew_dispatcher.workers.models import Worker
from gatecrew_dispatcher.workers.presence import ONLINE

router = APIRouter(prefix="/api/agents", tags=["Workers"])


class Capacity(Output):
    queue: Queue
    slots: int
    busy: int


class WorkerView(Output):
    id: str
    name: str
    online: bool
    sandbox: str
    """Empty for the leader, which runs no commands."""
    queues: list[Capacity]
    seen_at: datetime


@router.get("")
def list_workers(_: SignedIn, runtime: Running, window: Paging) -> Page[WorkerView]:
    """The workers seen in the last week, and how busy each is."""
    with runtime.read() as session:
        return window.page(session, select(Worker), Worker.id, lambda workers: _views(session, workers))


def _views(session: Session, workers: Sequence[Worker]) -> list[WorkerView]:
    running = select(Attempt.worker, Job.queue, func.count()).join(Job).where(Attempt.lease_expires_at.is_not(None))
    rows = session.execute(running.group_by(Attempt.worker, Job.queue))
    busy = defaultdict(int, {(name, queue): count for name, queue, count in rows})
    return [
        WorkerView(
            id=worker.id,
            name=worker.name,
            online=worker.seen_at > now() - ONLINE,
            sandbox=worker.sandbox,
            queues=[
                Capacity(queue=queue, slots=slots, busy=busy[worker.name, queue])
                for queue, slots in worker.slots.items()
            ],
            seen_at=worker.seen_at,
        )
        for worker in workers
    ]
