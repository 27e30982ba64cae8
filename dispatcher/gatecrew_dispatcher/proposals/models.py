from datetime import datetime
from typing import Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import ProjectRow, Typed, now, part_of

ProposalKind = Literal["iteration", "fix", "rework"]
ProposalStatus = Literal["open", "accepted", "dismissed", "withdrawn"]


class Proposal(ProjectRow):
    __tablename__ = "proposals"
    __table_args__ = (Index(None, "project_id", "kind", "key"),)

    kind: Mapped[ProposalKind]
    key: Mapped[str]
    """What it comes from: an issue, the commit that failed, or the pull request."""
    iteration_id: Mapped[str | None] = part_of("iterations")
    pull_id: Mapped[str | None] = part_of("pull_requests")
    title: Mapped[str]
    text: Mapped[str]
    author: Mapped[str]
    url: Mapped[str]
    comments: Mapped[tuple[str, ...]] = mapped_column(Typed(tuple[str, ...]), default=())
    """The keys of those that its text holds."""
    version: Mapped[int] = mapped_column(default=1)
    status: Mapped[ProposalStatus] = mapped_column(default="open", index=True)
    changed_at: Mapped[datetime] = mapped_column(default=now)
    task_id: Mapped[str | None] = part_of("tasks")
    started_id: Mapped[str | None] = part_of("iterations")
    """Accepting it made that task, or this iteration."""
