"""Which workers are there."""

import time
from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from gatecrew.jobs.assignment import Queue
from gatecrew.jobs.dispatcher import Identity
from gatecrew.jobs.runner import IDLE_HEARTBEAT_SECONDS
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.jobs.models import Attempt, Job
from gatecrew_dispatcher.organisations.lending import SERVES, WORKERS_QUEUES, of_organisation, works_for
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Organisation
from gatecrew_dispatcher.workers.models import PAIRED, Worker

ONLINE = timedelta(seconds=3 * IDLE_HEARTBEAT_SECONDS)
FORGOTTEN = timedelta(days=7)
_REPORTED = {"slots", "sandbox", "programs", "roles", "on_broker", "trouble", "leaving"}


class Presence:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._recorded: dict[str, tuple[Identity, float]] = {}

    def seen(self, identities: Iterable[Identity]) -> None:
        """Writes only when one has changed or is due, but then for all, so that the others are not due soon after."""
        by_name = {identity.name: identity for identity in identities}
        if all(map(self._is_recorded, by_name.values())):
            return
        with self._runtime.write() as tx:
            known = dict(tx.session.execute(select(Worker.name, Worker.id).where(Worker.name.in_(by_name))).all())
            rows = {name: each.model_dump(include=_REPORTED) | {"seen_at": now()} for name, each in by_name.items()}
            tx.session.add_all(Worker(name=name, **rows[name]) for name in rows.keys() - known.keys())
            tx.session.execute(update(Worker), [{"id": worker_id, **rows[name]} for name, worker_id in known.items()])
            forgotten = delete(Worker).where(~listed(), Worker.revoked_at.is_(None))
            tx.session.execute(forgotten, execution_options={"synchronize_session": False})
        self._recorded.update({name: (identity, time.monotonic()) for name, identity in by_name.items()})

    def _is_recorded(self, identity: Identity) -> bool:
        recorded, when = self._recorded.get(identity.name, (None, 0))
        return identity == recorded and time.monotonic() < when + IDLE_HEARTBEAT_SECONDS


def listed() -> ColumnElement[bool]:
    """A paired worker stays until it is revoked, since it could not join again by itself."""
    return (PAIRED & Worker.revoked_at.is_(None)) | (Worker.seen_at > now() - FORGOTTEN)


def online_slots(session: Session, organisation_id: str | None = None) -> Counter[Queue]:
    """Those that serve an organisation, or all."""
    query = select(Worker.slots).where(_taking_jobs(), *([works_for(organisation_id)] if organisation_id else []))
    return sum(map(Counter, session.scalars(query)), Counter())


def busy_slots(session: Session) -> Counter[tuple[str, Queue]]:
    """By worker and queue."""
    # Counted here, because to group them SQLite would walk the attempts of all time.
    running = select(Attempt.worker, Job.queue).join(Job).where(Job.status == "running", Attempt.ended_at.is_(None))
    return Counter((name, queue) for name, queue in session.execute(running))


def free_slots_on_broker(session: Session) -> Counter[Queue]:
    busy, free = busy_slots(session), Counter[Queue]()
    for worker in session.scalars(select(Worker).where(_taking_jobs(), Worker.on_broker, Worker.trouble == "")):
        free.update({queue: max(0, slots - busy[worker.name, queue]) for queue, slots in worker.slots.items()})
    return free


def within_brokers_reach() -> ColumnElement[bool]:
    """Of a job: whether a message can wake anyone who may take it."""
    listening = select(Worker.id).where(_taking_jobs(), Worker.on_broker, SERVES).correlate(Organisation).exists()
    return Job.queue.not_in(WORKERS_QUEUES) | of_organisation(listening)


def _taking_jobs() -> ColumnElement[bool]:
    return (Worker.seen_at > now() - ONLINE) & ~Worker.drained & ~Worker.leaving & Worker.revoked_at.is_(None)


def common_programs(session: Session, organisation_id: str) -> tuple[str, ...]:
    """Those that every worker has, since a task may go to any of them."""
    found = session.scalars(
        select(Worker.programs).where(_taking_jobs(), Worker.sandbox != "", works_for(organisation_id))
    ).all()
    return tuple(name for name in found[0] if all(name in programs for programs in found)) if found else ()
