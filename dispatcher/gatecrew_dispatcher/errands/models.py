from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import Row, now, part_of


class Errand(Row):
    """Deleted once it has ended. Its subject keeps the outcome."""

    __tablename__ = "errands"

    project_id: Mapped[str | None] = part_of("projects")
    kind: Mapped[str]
    subject: Mapped[str] = mapped_column(index=True)
    lane: Mapped[str]
    """Errands of one lane run one at a time, the oldest that is due first."""
    due_at: Mapped[datetime] = mapped_column(default=now, index=True)
    tries: Mapped[int] = mapped_column(default=0)
    held_until: Mapped[datetime | None] = mapped_column(index=True)
    """The lease of the dispatcher that is running it."""
