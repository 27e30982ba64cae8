from fastapi import APIRouter
from sqlalchemy import select

from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.notifications import service
from gatecrew_dispatcher.notifications.event_types import CHOICES
from gatecrew_dispatcher.notifications.models import Channel, Notification, NotificationStatus
from gatecrew_dispatcher.notifications.schemas import (
    ChannelChange,
    ChannelView,
    CreatedChannel,
    NewChannel,
    NotificationView,
)
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api", tags=["Notifications"])


@router.get("/channels")
def list_channels(project_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[ChannelView]:
    """Where the project's notifications go."""
    with runtime.read() as session:
        query = select(Channel).filter_by(project_id=find(session, caller, Project, project_id).id)
        return window.page(session, query, Channel.id, each(ChannelView))


@router.get("/channels/event-types")
def list_event_types(_: SignedIn, window: Paging) -> Page[str]:
    """What a webhook can ask for."""
    return window.of(CHOICES)


@router.post("/channels", status_code=201)
def create_channel(body: NewChannel, caller: SignedIn, runtime: Running) -> CreatedChannel:
    """A webhook gets signed events from now on. A chat or an e-mail address is told what waits. Owner only."""
    with runtime.read() as session:
        find(session, caller, Project, body.project_id, "owner")
    service.check_address(runtime, caller, body)
    with runtime.write(caller) as tx:
        find(tx.session, caller, Project, body.project_id, "owner")
        channel, secret = service.create_channel(tx, body)
        return CreatedChannel(**dict(ChannelView.model_validate(channel)), secret=secret)


@router.patch("/channels/{channel_id}")
def change_channel(channel_id: str, body: ChannelChange, caller: SignedIn, runtime: Running) -> ChannelView:
    """What happens while it is turned off is not sent later. Owner only."""
    with runtime.write(caller) as tx:
        service.change_channel(tx, channel := find(tx.session, caller, Channel, channel_id, "owner"), body)
        return ChannelView.model_validate(channel)


@router.delete("/channels/{channel_id}", status_code=204)
def delete_channel(channel_id: str, caller: SignedIn, runtime: Running) -> None:
    """Its log goes with it. Owner only."""
    with runtime.write(caller) as tx:
        tx.session.delete(channel := find(tx.session, caller, Channel, channel_id, "owner"))
        tx.emit("channel.deleted", channel, name=channel.name)


@router.post("/channels/{channel_id}/test", status_code=202)
def test_channel(channel_id: str, caller: SignedIn, runtime: Running) -> NotificationView:
    """Queues a test, which is tried once. Read the notification for the outcome. Owner only."""
    with runtime.write(caller) as tx:
        channel = find(tx.session, caller, Channel, channel_id, "owner")
        return NotificationView.model_validate(service.send_test(tx, channel))


@router.get("/channels/{channel_id}/notifications")
def list_notifications(
    channel_id: str, caller: SignedIn, runtime: Running, window: Paging, status: NotificationStatus | None = None
) -> Page[NotificationView]:
    """The delivery log, the newest first."""
    with runtime.read() as session:
        query = select(Notification).filter_by(channel_id=find(session, caller, Channel, channel_id).id)
        query = query.filter_by(status=status) if status else query
        return window.page(session, query, Notification.id, each(NotificationView), newest_first=True)


@router.get("/notifications/{notification_id}")
def get_notification(notification_id: str, caller: SignedIn, runtime: Running) -> NotificationView:
    """What was sent, and what came of the last try."""
    with runtime.read() as session:
        return NotificationView.model_validate(find(session, caller, Notification, notification_id))


@router.post("/notifications/{notification_id}/redeliver", status_code=202)
def redeliver_notification(notification_id: str, caller: SignedIn, runtime: Running) -> NotificationView:
    """Sends it again now: a hook with the same id and body, a message with what still waits. Owner only."""
    with runtime.write(caller) as tx:
        service.redeliver(tx, notification := find(tx.session, caller, Notification, notification_id, "owner"))
        return NotificationView.model_validate(notification)
