"""Finds whatever a crash or a lost message left undone, from the database alone."""

import logging
import time
from datetime import timedelta
from threading import Event, Thread

from sqlalchemy import ColumnElement, func, select, union

from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.claiming import claimable
from gatecrew_dispatcher.jobs.models import Attempt, Job
from gatecrew_dispatcher.jobs.results import lose
from gatecrew_dispatcher.releases.models import Release
from gatecrew_dispatcher.releases.publishing import publish
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.workers.presence import online_slots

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
            for attempt in tx.session.scalars(query).all():
                lose(tx, attempt)

    def _sweep_until_closed(self) -> None:
        # No worker could renew a lease while the dispatcher was down, so each gets one lease to report back.
        grace_ends, sweeps = time.monotonic() + self._runtime.settings.lease_seconds, 0
        while not self._closing.wait(SWEEP_SECONDS if sweeps else 0):
            try:
                if time.monotonic() > grace_ends:
                    self.lose_attempts(Attempt.lease_expires_at < now())
                self._republish(overdue=timedelta(seconds=SWEEP_SECONDS if sweeps else 0))
                if sweeps % SWEEPS_PER_QUEUE_WALK == 0:
                    self._resume_landings()
            except Exception:
                log.exception("The sweep failed and will be repeated")
            sweeps += 1

    def _republish(self, overdue: timedelta) -> None:
        """Only as many messages as there are free slots, so that none pile up while workers are busy or away."""
        waiting = (
            select(Job.queue, func.count()).where(claimable(), Job.not_before <= now() - overdue).group_by(Job.queue)
        )
        running = select(Job.queue, func.count()).filter_by(status="running").group_by(Job.queue)
        with self._runtime.read() as session:
            if not (unclaimed := session.execute(waiting).all()):
                return
            free = online_slots(session)
            free.subtract(dict(session.execute(running).all()))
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
