from typing import Literal

from sqlalchemy import UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from gatecrew.frozen import Frozen
from gatecrew_dispatcher.database.base import ProjectRow, Typed
from gatecrew_dispatcher.projects.models import Project

IterationStatus = Literal["open", "paused", "abandoned", "delivered", "merged"]
"""`merged`: upstream took in all of its work before its last gates were passed."""
Track = Literal["full", "short"]


class Effort(Frozen):
    """Of stages 5 to 7."""

    tokens: int
    cost: float | None
    """US dollars; unset when a price is unknown."""
    seconds: float
    """While agents or checks run. Waiting for people does not count."""


class Estimate(Effort):
    tasks: int
    basis: int
    """How many of the project's landed tasks it rests on; 0 means that it is a guess."""


class Iteration(ProjectRow):
    __tablename__ = "iterations"
    __table_args__ = (UniqueConstraint("project_id", "number"),)

    number: Mapped[int]
    brief: Mapped[str]
    status: Mapped[IterationStatus] = mapped_column(default="open")
    track: Mapped[Track] = mapped_column(default="full")
    round: Mapped[int] = mapped_column(default=0)
    """Counts how often a person had the tip checked anew. Red checks of one round are not held against the next."""
    estimate: Mapped[Estimate | None] = mapped_column(Typed(Estimate))
    """As it stood when the plan was approved."""
    generation: Mapped[int] = mapped_column(default=1)
    """Counts how often the branch was begun anew on a default branch that had moved."""
    past_halfway: Mapped[bool] = mapped_column(default=False, server_default=false())
    has_posts: Mapped[bool] = mapped_column(default=False, server_default=false())
    """So that a job need not look where there are none."""
    token_id: Mapped[str | None]
    """The API token that opened it."""
    message_id: Mapped[str | None]
    """The A2A message that asked for it, so that sending that again opens no second one."""
    base: Mapped[str]
    base_tree: Mapped[str]
    tip: Mapped[str]
    tip_tree: Mapped[str]
    next_tip: Mapped[str | None] = mapped_column(index=True)
    """Where the branch is about to be. Git and SQL share no transaction, so this is recorded first."""
    next_tip_tree: Mapped[str | None]

    project: Mapped[Project] = relationship(lazy="joined", innerjoin=True)

    @property
    def iteration_id(self) -> str:
        return self.id

    @property
    def branch(self) -> str:
        return f"gatecrew/{self.number}" + (f".{self.generation}" if self.generation > 1 else "")

    @property
    def tag(self) -> str:
        return f"release-{self.number}"

    def begin_at(self, commit: str, tree: str) -> None:
        """The branch does not exist yet, so making it is recorded as an intent like any other move."""
        self.base = self.tip = self.next_tip = commit
        self.base_tree = self.tip_tree = self.next_tip_tree = tree
