from datetime import datetime
from typing import Literal

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column, relationship

from gatecrew.posts import PostKind
from gatecrew.text import one_line
from gatecrew_dispatcher.database.base import Base, ProjectRow, part_of
from gatecrew_dispatcher.tasks.models import Task

Milestone = Literal["planned", "halfway", "delivered", "asked"]
BriefingStatus = Literal["pending", "done", "failed"]
LessonStatus = Literal["proposed", "accepted", "retired"]
LESSON_CHARACTERS = 500


class Post(ProjectRow):
    __tablename__ = "posts"

    iteration_id: Mapped[str] = part_of("iterations")
    task_id: Mapped[str | None] = part_of("tasks")
    """Whose agent posted it. Unset for a person's."""
    author: Mapped[str]
    """That task's key, or the username."""
    role: Mapped[str | None]
    """The name of the agent's role when it posted, since a task can be reassigned."""
    kind: Mapped[PostKind]
    text: Mapped[str]

    task: Mapped[Task | None] = relationship()

    @property
    def line(self) -> str:
        """As a model reads it: on one line, so that it cannot pass for a second post by someone else."""
        who = f"the agent of {self.author}" if self.task_id else f"{self.author}, a person"
        return f"{self.kind.capitalize()} by {who}: {one_line(self.text, len(self.text))}"


class Briefing(ProjectRow):
    __tablename__ = "briefings"

    iteration_id: Mapped[str] = part_of("iterations")
    milestone: Mapped[Milestone]
    status: Mapped[BriefingStatus] = mapped_column(default="pending")
    text: Mapped[str] = mapped_column(default="")
    model: Mapped[str | None]
    error: Mapped[str | None]


class Lesson(ProjectRow):
    __tablename__ = "lessons"

    text: Mapped[str]
    status: Mapped[LessonStatus]
    always: Mapped[bool] = mapped_column(default=False)
    """It reaches every prompt, whatever its words."""
    author: Mapped[str]
    """The model that proposed it, or the person who wrote it."""
    iteration_number: Mapped[int | None]


class Look(Base):
    """How far a person has read a project's news."""

    __tablename__ = "looks"

    project_id: Mapped[str] = part_of("projects", index=False, primary_key=True)
    user_id: Mapped[str] = part_of("users", primary_key=True)
    event_id: Mapped[int] = mapped_column(BigInteger)
    looked_at: Mapped[datetime]
