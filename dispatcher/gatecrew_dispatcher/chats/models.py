from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKeyConstraint, Index
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew.frozen import Frozen
from gatecrew_dispatcher.budgets.models import Reserving
from gatecrew_dispatcher.database.base import Row, Typed, index_where_set, part_of
from gatecrew_dispatcher.uploads.models import UploadedFile
from gatecrew_leader.chat import DraftProject

TurnStatus = Literal["running", "done", "stopped", "failed", "cut_off"]


class Chat(Row):
    __tablename__ = "chats"
    __table_args__ = (
        # It goes with the membership, so that being its author is all the access rule there is.
        ForeignKeyConstraint(["project_id", "user_id"], ["members.project_id", "members.user_id"], ondelete="CASCADE"),
        Index(None, "user_id", "project_id", "id"),
    )

    user_id: Mapped[str] = part_of("users", index=False)
    project_id: Mapped[str | None]
    title: Mapped[str]


class Attached(Frozen):
    name: str
    """Without an upload, a path in the repository."""
    upload_id: str | None = None


class Turn(Reserving, Row):
    """A person's message and the leader's reply. It holds a lease and a reservation, as an attempt does."""

    __tablename__ = "chat_turns"
    __table_args__ = (Index(None, "chat_id", "id"), index_where_set("lease_expires_at"))

    chat_id: Mapped[str] = part_of("chats", index=False)
    project_id: Mapped[str | None]
    iteration_id: Mapped[str | None] = part_of("iterations")
    text: Mapped[str]
    attached: Mapped[tuple[Attached, ...]] = mapped_column(Typed(tuple[Attached, ...]))
    status: Mapped[TurnStatus] = mapped_column(default="running")
    reply: Mapped[str] = mapped_column(default="")
    activity: Mapped[str] = mapped_column(default="")
    error: Mapped[str | None]
    proposal_id: Mapped[str | None]
    draft: Mapped[DraftProject | None] = mapped_column(Typed(DraftProject))
    tokens: Mapped[int] = mapped_column(default=0)
    cost: Mapped[float | None]

    place: Mapped[str]
    """The dispatcher that writes the reply."""
    lease_expires_at: Mapped[datetime | None]
    """Unset once that has reported its end, which for a stopped turn is a moment later."""


class ChatUpload(UploadedFile, Row):
    __tablename__ = "chat_uploads"

    user_id: Mapped[str] = part_of("users")
    chat_id: Mapped[str | None] = part_of("chats")
    """Unset until a message is sent with it."""
