"""What people do to channels."""

from sqlalchemy import func, select

from gatecrew.errors import Conflict, InvalidInput
from gatecrew_dispatcher.access import is_operator, require_open_host
from gatecrew_dispatcher.database.base import new_id, now
from gatecrew_dispatcher.notifications import chats, mail, webhooks
from gatecrew_dispatcher.notifications.models import TEST, Channel, ChannelKind, Notification
from gatecrew_dispatcher.notifications.notifier import skip_to_now
from gatecrew_dispatcher.notifications.schemas import ChannelChange, NewChannel
from gatecrew_dispatcher.notifications.sending import queue, schedule, turn_off
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.users.models import Caller

MAX_CHANNELS = 10


def check_address(runtime: Runtime, caller: Caller, new: NewChannel) -> None:
    """Looks the host up, so it does not belong inside a transaction."""
    if new.kind not in ("webhook", "email"):
        chats.tokens_in(new.kind, new.address)
        return
    host = (webhooks.host_of if new.kind == "webhook" else mail.host_of)(new.address)
    require_open_host(caller, host, runtime.settings.allowed_networks, field="address")


def create_channel(tx: Transaction, new: NewChannel) -> tuple[Channel, str | None]:
    _require_types_to_apply(new.kind, new.event_types)
    if (tx.session.scalar(select(func.count(Channel.id)).filter_by(project_id=new.project_id)) or 0) >= MAX_CHANNELS:
        raise Conflict(f"A project can have {MAX_CHANNELS} channels.", "Remove one first.", code="too_many_channels")
    channel_id, keys = new_id(), tx.runtime.keys
    secret = webhooks.new_secret() if new.kind == "webhook" else None
    channel = Channel(
        **new.model_dump(exclude={"address", "event_types"}),
        id=channel_id,
        sealed_address=keys.seal(new.address, only_for=channel_id),
        sealed_secret=secret and keys.seal(secret, only_for=new.address),
        trusted=is_operator(tx.caller),
        event_types=new.event_types or (("*",) if secret else ()),
    )
    skip_to_now(tx, channel)
    tx.emit("channel.created", tx.add(channel), name=channel.name, kind=channel.kind)
    return channel, secret


def change_channel(tx: Transaction, channel: Channel, change: ChannelChange) -> None:
    _require_types_to_apply(channel.kind, change.event_types)
    if fields := {name: value for name, value in change.given().items() if name != "enabled"}:
        for name, value in fields.items():
            setattr(channel, name, value)
        tx.emit("channel.changed", channel, name=channel.name, fields=sorted(fields))
    if change.enabled is False and channel.enabled:
        turn_off(tx, channel)
    elif change.enabled and not channel.enabled:
        channel.enabled, channel.error, channel.told = True, None, ()
        skip_to_now(tx, channel)
        tx.emit("channel.enabled", channel, name=channel.name)


def send_test(tx: Transaction, channel: Channel) -> Notification:
    _require_enabled(channel)
    tx.emit("channel.tested", channel, name=channel.name)
    body = webhooks.payload(TEST, now(), project_id=channel.project_id) if channel.kind == "webhook" else ""
    return queue(tx, channel, TEST, body)


def redeliver(tx: Transaction, notification: Notification) -> None:
    _require_enabled(channel := notification.channel)
    tx.emit("channel.redelivered", channel, name=channel.name, notification_id=notification.id)
    schedule(tx, notification, now())


def _require_enabled(channel: Channel) -> None:
    if not channel.enabled:
        raise Conflict("The channel is turned off.", "Turn it on first.")


def _require_types_to_apply(kind: ChannelKind, event_types: tuple[str, ...] | None) -> None:
    if event_types and kind != "webhook":
        raise InvalidInput(
            "Only a webhook gets events; the rest tell what waits.", "Leave it out.", field="event_types"
        )
