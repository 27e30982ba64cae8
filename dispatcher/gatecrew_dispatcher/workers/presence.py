"""Which workers are there."""

import time
from collections import Counter
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from gatecrew.jobs.dispatcher import Identity
from gatecrew.jobs.runner import IDLE_HEARTBEAT_SECONDS
from gatecrew.jobs.work import Queue
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.workers.models import Worker

ONLINE = timedelta(seconds=3 * IDLE_HEARTBEAT_SECONDS)
FORGOTTEN = timedelta(days=7)


class Presence:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._recorded: dict[str, float] = {}

    def seen(self, identity: Identity) -> None:
        if time.monotonic() < self._recorded.get(identity.name, float("-inf")) + IDLE_HEARTBEAT_SECONDS:
            return
        with self._runtime.write() as tx:
            if not (worker := tx.session.scalar(select(Worker).filter_by(name=identity.name))):
                tx.session.execute(delete(Worker).where(Worker.seen_at < now() - FORGOTTEN))
                worker = Worker(name=identity.name)
            worker.slots, worker.sandbox, worker.seen_at = identity.slots, identity.sandbox, now()
            worker.programs = identity.programs
            tx.add(worker)
        self._recorded[identity.name] = time.monotonic()


def online_slots(session: Session) -> Counter[Queue]:
    return sum(map(Counter, session.scalars(select(Worker.slots).where(Worker.seen_at > now() - ONLINE))), Counter())


def common_programs(session: Session) -> tuple[str, ...]:
    """Those that every worker has, since a task may go to any of them."""
    found = session.scalars(select(Worker.programs).where(Worker.seen_at > now() - ONLINE, Worker.sandbox != "")).all()
    return tuple(name for name in found[0] if all(name in programs for programs in found)) if found else ()
