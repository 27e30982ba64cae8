"""Finds whatever a crash or a lost message left undone, from the database alone."""

import logging
import time
from datetime import timedelta
from threading import Event, Thread

from sqlalchemy import ColumnElement, func, select, union

from gatecrew.errors import Outage
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.claiming import claimable
from gatecrew_dispatcher.jobs.models import Attempt, Job
from gatecrew_dispatcher.jobs.setbacks import lose
from gatecrew_dispatcher.operating.attempt_logs import ids_of
from gatecrew_dispatcher.outages import naming_outages
from gatecrew_dispatcher.releases.models import Release
from gatecrew_dispatcher.releases.publishing import publish
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.schedules.firing import fire_due_schedules
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.workers.presence import free_slots_on_broker, within_brokers_reach

log = logging.getLogger(__name__)
SWEEP_SECONDS = 1
SWEEPS_PER_QUEUE_WALK = 5


class Sweeper:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._closing = Event()
        self._thread = Thread(target=self._sweep_until_closed, name="sweeper", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._closing.set()
        self._thread.join()

    def lose_attempts(self, which: ColumnElement[bool]) -> None:
        query = select(Attempt).where(Attempt.lease_expires_at.is_not(None), which)
        with self._runtime.read() as session:
            if not session.scalar(query.limit(1)):
                return
        with self._runtime.write() as tx:
            for attempt in (lost := tx.session.scalars(query).all()):
                lose(tx, attempt)
        for attempt in lost:
            log.warning("Attempt ended: lost with its worker %s", attempt.worker, extra=ids_of(attempt))

    def _sweep_until_closed(self) -> None:
        # No worker could renew a lease while the dispatcher or the database was down, so each gets one to report back.
        up_since, sweeps = time.monotonic(), 0
        while not self._closing.wait(SWEEP_SECONDS if sweeps else 0):
            try:
                with naming_outages():
                    if time.monotonic() > up_since + self._runtime.settings.lease_seconds:
                        self.lose_attempts(Attempt.lease_expires_at < now())
                    self._republish(overdue=timedelta(seconds=SWEEP_SECONDS if sweeps else 0))
                    fire_due_schedules(self._runtime)
                if sweeps % SWEEPS_PER_QUEUE_WALK == 0:
                    self._resume_landings()
            except Outage as outage:
                log.warning("%s", outage)
                up_since = time.monotonic()
            except Exception:
                log.exception("The sweep failed and will be repeated")
            sweeps += 1

    def _republish(self, overdue: timedelta) -> None:
        """Only as many messages as there are free slots, so that none pile up while workers are busy or away."""
        waiting = (
            select(Job.queue, func.count())
            .where(claimable(), Job.not_before <= now() - overdue, within_brokers_reach())
            .group_by(Job.queue)
        )
        with self._runtime.read() as session:
            if not (unclaimed := session.execute(waiting).all()):
                return
            free = free_slots_on_broker(session)
        for queue, count in unclaimed:
            for _ in range(min(count, free[queue])):
                self._runtime.signal("jobs", queue)

    def _resume_landings(self) -> None:
        queues = union(
            select(Task.iteration_id).filter_by(status="approved"),
            select(Iteration.id).where(Iteration.next_tip.is_not(None)),
        )
        with self._runtime.read() as session:
            iterations = session.scalars(queues).all()
            releases = session.scalars(select(Release.id).filter_by(sha256=None)).all()
        for iteration_id in iterations:
            self._runtime.signal("landing", iteration_id)
        for release_id in releases:
            publish(self._runtime, release_id)
