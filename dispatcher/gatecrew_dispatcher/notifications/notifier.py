"""Follows the event log for each channel. It looks once a second, so that writing an event costs nothing more."""

import time
from datetime import timedelta

from sqlalchemy import delete, func, select

from gatecrew.rounds import Rounds
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.events.models import Event
from gatecrew_dispatcher.inbox.pages import page_of
from gatecrew_dispatcher.notifications.event_types import matching
from gatecrew_dispatcher.notifications.messages import waiting_by_key
from gatecrew_dispatcher.notifications.models import WAITING, Channel, Notification
from gatecrew_dispatcher.notifications.sending import queue, schedule
from gatecrew_dispatcher.notifications.webhooks import payload_of
from gatecrew_dispatcher.outages import surviving
from gatecrew_dispatcher.runtime import Runtime, Transaction

LOOK_SECONDS, PRUNE_SECONDS = 1, 3600
# Every other writer waits for a batch.
EVENTS_PER_BATCH, PRUNED_PER_BATCH = 100, 1000
# A steady trickle holds a message back for at most this many quiet periods.
LONGEST_GATHERING = 5


class Notifier(Rounds):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__("notifier", first_pause=LOOK_SECONDS)
        self._runtime = runtime
        self._kept = timedelta(days=runtime.settings.notification_retention_days)
        self._prune_at = 0.0

    def round(self) -> float:
        with surviving("Notifications could not be queued"):
            self._catch_up()
            self._prune()
        return LOOK_SECONDS

    def _catch_up(self) -> None:
        news = select(Event.id).where(Event.project_id == Channel.project_id, Event.id > Channel.last_event_id)
        with self._runtime.read() as session:
            behind = session.scalars(select(Channel.id).where(Channel.enabled, news.exists())).all()
        for channel_id in behind:
            with surviving("Notifications could not be queued"), self._runtime.write() as tx:
                # Read again, since another dispatcher may have been first.
                if (channel := tx.session.get(Channel, channel_id)) and channel.enabled:
                    (_queue_hooks if channel.kind == "webhook" else _gather_waiting)(tx, channel)

    def _prune(self) -> None:
        if not self._kept or time.monotonic() < self._prune_at:
            return
        old = (Notification.created_at < now() - self._kept, Notification.status != "pending")
        with self._runtime.read() as session:
            found = session.scalars(select(Notification.id).where(*old).limit(PRUNED_PER_BATCH)).all()
        if found:
            with self._runtime.write() as tx:
                tx.session.execute(delete(Notification).where(Notification.id.in_(found), *old))
        else:
            self._prune_at = time.monotonic() + min(PRUNE_SECONDS, self._kept.total_seconds())


def skip_to_now(tx: Transaction, channel: Channel) -> None:
    channel.last_event_id = tx.session.scalar(select(func.max(Event.id))) or 0


def _queue_hooks(tx: Transaction, channel: Channel) -> None:
    wanted = select(Event).where(
        Event.project_id == channel.project_id,
        Event.id > channel.last_event_id,
        Event.type.in_(matching(channel.event_types)),
    )
    events = tx.session.scalars(wanted.order_by(Event.id).limit(EVENTS_PER_BATCH)).all()
    for event in events:
        queue(tx, channel, event.type, payload_of(event, page_of(tx.runtime.origin, event)))
    if len(events) == EVENTS_PER_BATCH:
        channel.last_event_id = events[-1].id
    else:
        skip_to_now(tx, channel)


def _gather_waiting(tx: Transaction, channel: Channel) -> None:
    skip_to_now(tx, channel)
    waiting, told = waiting_by_key(tx.session, channel.project_id), set(channel.told)
    channel.told = tuple(waiting)
    if not (new := [key for key in waiting if key not in told]):
        return
    untried = select(Notification).filter_by(channel_id=channel.id, type=WAITING, status="pending", tries=0)
    notification = tx.session.scalar(untried.limit(1)) or queue(tx, channel, WAITING)
    notification.items = tuple(dict.fromkeys((*notification.items, *new)))
    quiet = timedelta(seconds=tx.runtime.settings.notification_quiet_seconds)
    schedule(tx, notification, min(now() + quiet, notification.created_at + quiet * LONGEST_GATHERING))
