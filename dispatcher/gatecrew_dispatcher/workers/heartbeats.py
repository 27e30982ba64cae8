"""Takes heartbeats, any number at once, in a fixed number of queries."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, select, update

from gatecrew.jobs.dispatcher import Heartbeat
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.events.hub import Hub, Place
from gatecrew_dispatcher.jobs.models import Attempt, Job
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.workers.presence import Presence

_RUNNING = Attempt.id.in_(bindparam("named", expanding=True)) & Attempt.ended_at.is_(None)
_PLACE = (Job.id, Job.project_id, Job.stage_id, Job.task_id, Job.kind)
_HELD = select(Attempt.worker, Attempt.id, Attempt.lease_expires_at, *_PLACE).join(Job).where(_RUNNING)
_RENEWAL = update(Attempt).where(_RUNNING).execution_options(synchronize_session=False)


class Heartbeats:
    def __init__(self, runtime: Runtime, hub: Hub) -> None:
        self._runtime, self._hub = runtime, hub
        self._presence = Presence(runtime)
        self._lease = timedelta(seconds=runtime.settings.lease_seconds)

    def take(self, beats: Sequence[Heartbeat]) -> list[list[str]]:
        """For each, the attempts that it names and does not hold."""
        self._presence.seen(beat.worker for beat in beats)
        named = {(beat.worker.name, attempt_id) for beat in beats for attempt_id in beat.attempts}
        places = self._renew(named) if named else {}
        for beat in beats:
            for attempt_id, pieces in beat.attempts.items():
                if place := places.get((beat.worker.name, attempt_id)):
                    self._hub.show(place, pieces)
        return [[each for each in beat.attempts if (beat.worker.name, each) not in places] for beat in beats]

    def _renew(self, named: set[tuple[str, str]]) -> dict[tuple[str, str], Place]:
        """Of these pairs of a worker and an attempt, those that are true."""
        with self._runtime.read() as session:
            found = session.execute(_HELD, {"named": [attempt_id for _, attempt_id in named]}).all()
        held = [row for row in found if row[:2] in named]
        # Heartbeats are far more frequent than leases need, so most write nothing. A write renews the whole batch.
        due = now() + self._lease * 0.75
        if any(row.lease_expires_at and row.lease_expires_at < due for row in held):
            with self._runtime.write() as tx:
                renewal = _RENEWAL.values(lease_expires_at=now() + self._lease)
                tx.session.execute(renewal, {"named": [row[1] for row in held]})
        return {(row[0], row[1]): Place(*row[3:]) for row in held}
