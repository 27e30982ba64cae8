from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from gatecrew_dispatcher.notifications.event_types import CHOICES
from gatecrew_dispatcher.notifications.models import ChannelKind, Language, NotificationStatus
from gatecrew_dispatcher.web.fields import Address, Id, Input, Name, Output


def _offered(choice: str) -> str:
    if choice not in CHOICES:
        raise PydanticCustomError("unknown_type", "Input should be an event type like task.merged, task.* or *")
    return choice


EventTypes = Annotated[
    tuple[Annotated[str, AfterValidator(_offered)], ...], Field(min_length=1, max_length=len(CHOICES))
]


class NewChannel(Input):
    project_id: Id
    name: Name
    kind: ChannelKind = "webhook"
    address: Address
    """The URL that the receiver or the chat's bot gave you, or a `mailtos://` URL. It is never shown again."""
    event_types: EventTypes | None = None
    """For a webhook. Default: all."""
    language: Language = "en"
    """Of chat messages and e-mail."""


class ChannelChange(Input):
    name: Name | None = None
    event_types: EventTypes | None = None
    language: Language | None = None
    enabled: bool | None = None


class ChannelView(Output):
    id: str
    project_id: str
    name: str
    kind: ChannelKind
    event_types: list[str]
    language: Language
    enabled: bool
    error: str | None
    """Why the last try failed."""
    created_at: datetime


class CreatedChannel(ChannelView):
    secret: str | None
    """What a webhook is signed with. Shown only now."""


class NotificationView(Output):
    id: str
    """Also a hook's `webhook-id`."""
    channel_id: str
    type: str
    """An event's type, `waiting` or `test`."""
    body: str
    status: NotificationStatus
    """`dropped`: it was all dealt with before the message went out."""
    outcome: str
    tries: int
    tried_at: datetime | None
    due_at: datetime | None
    created_at: datetime
