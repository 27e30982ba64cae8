from datetime import datetime
from typing import Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew.frozen import Frozen
from gatecrew_dispatcher.database.base import ProjectRow, Typed, now, part_of
from gatecrew_leader.actions import Action, Verb

ProposalKind = Literal["iteration", "fix", "rework", "scheduled", "requested", "plan", "diagnosis"]
ProposalStatus = Literal["open", "accepted", "dismissed", "withdrawn"]


class FieldEdit(Frozen):
    name: Literal["title", "description", "role", "depends_on", "requirements", "comment", "brief"]
    before: str
    after: str


class PlanEdit(Frozen):
    """What one action does to the plan."""

    action: Verb
    task_id: str | None = None
    """Unset for a task that the proposal itself adds."""
    task: str = ""
    title: str = ""
    stage: int | None = None
    fields: tuple[FieldEdit, ...] = ()


class Proposal(ProjectRow):
    __tablename__ = "proposals"
    __table_args__ = (Index(None, "project_id", "kind", "key"),)

    kind: Mapped[ProposalKind]
    key: Mapped[str]
    """Its origin: an issue, the failed commit, the pull request, a schedule, a token, a chat, or diagnosed tasks."""
    iteration_id: Mapped[str | None] = part_of("iterations")
    pull_id: Mapped[str | None] = part_of("pull_requests")
    title: Mapped[str]
    text: Mapped[str]
    author: Mapped[str]
    url: Mapped[str]
    comments: Mapped[tuple[str, ...]] = mapped_column(Typed(tuple[str, ...]), default=())
    """The keys of those that its text holds."""
    actions: Mapped[tuple[Action, ...] | None] = mapped_column(Typed(tuple[Action, ...]))
    """The leader's. A diagnosis may have none."""
    diff: Mapped[tuple[PlanEdit, ...] | None] = mapped_column(Typed(tuple[PlanEdit, ...]))
    """One edit for each action, against the plan as it was when they were proposed."""
    version: Mapped[int] = mapped_column(default=1)
    status: Mapped[ProposalStatus] = mapped_column(default="open", index=True)
    changed_at: Mapped[datetime] = mapped_column(default=now)
    task_id: Mapped[str | None] = part_of("tasks")
    started_id: Mapped[str | None] = part_of("iterations")
    """Accepting it made that task, or this iteration."""
