from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import ProjectRow, part_of


class Note(ProjectRow):
    __tablename__ = "notes"

    iteration_id: Mapped[str] = part_of("iterations")
    stage_id: Mapped[str] = part_of("stages")
    task_id: Mapped[str | None] = part_of("tasks")
    subject: Mapped[str] = mapped_column(index=True)
    """The task, or else the stage, whose agent it is for."""
    author: Mapped[str]
    text: Mapped[str]
    from_person: Mapped[bool]
    read_at: Mapped[datetime | None]
    """When a step that had heard it was saved."""
