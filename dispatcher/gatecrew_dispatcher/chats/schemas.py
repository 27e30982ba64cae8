from datetime import datetime
from typing import Annotated

from pydantic import Field

from gatecrew_dispatcher.chats.models import TurnStatus
from gatecrew_dispatcher.web.fields import AS_LINE, AS_TYPED, Id, Input, Name, Output

MAX_ATTACHED = 10


class NewMessage(Input):
    text: Annotated[str, Field(min_length=1, max_length=20_000), AS_TYPED]
    paths: list[Annotated[str, Field(min_length=1, max_length=1000), AS_LINE]] = Field(
        default_factory=list, max_length=MAX_ATTACHED
    )
    """Files of the repository, on the iteration's branch."""
    upload_ids: list[Id] = Field(default_factory=list, max_length=MAX_ATTACHED)
    """From `/api/chats/uploads`."""
    iteration_id: Id | None = None
    """Which of the project's iterations it is about. Default: the newest."""


class NewChat(NewMessage):
    project_id: Id | None = None
    """Unset for a chat outside any project."""


class ChatChange(Input):
    title: Name


class ChatView(Output):
    id: str
    project_id: str | None
    title: str
    created_at: datetime


class ChatUploadView(Output):
    id: str
    name: str
    size: int


class AttachedView(Output):
    name: str
    upload_id: str | None
    """Unset for a file of the repository."""
    missing: bool
    """The branch has no such file now, or the upload was deleted."""


class ProjectDraft(Output):
    name: str
    brief: str


class ReplyView(Output):
    id: str
    """The turn's."""
    status: TurnStatus
    """`cut_off` means that the server stopped while it was replying."""
    reply: str
    """Markdown, as far as it has come."""
    activity: str
    """What the leader is reading or waiting for."""
    error: str | None


class TurnView(ReplyView):
    text: str
    attachments: list[AttachedView]
    proposal_id: str | None
    """Accept or dismiss it under `/api/proposals`."""
    draft: ProjectDraft | None
    """The project that the leader offers to start."""
    model: str | None
    tokens: int
    cost: float | None
    """US dollars; unset when the price is unknown."""
    created_at: datetime
