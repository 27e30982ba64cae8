from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import ProjectRow, part_of, unique_where


class Requirement(ProjectRow):
    __tablename__ = "requirements"
    __table_args__ = (unique_where("uq_requirements_standing", "iteration_id", "number", where="NOT set_aside"),)

    iteration_id: Mapped[str] = part_of("iterations")
    number: Mapped[int]
    text: Mapped[str]
    set_aside: Mapped[bool] = mapped_column(default=False)
    """By a rollback, or by a change that removed it. It stays for the tasks that served it."""
    planned_text: Mapped[str | None]
    """While it differs from what was approved before, until the next plan is: that wording, empty if it is new."""
    changed_at: Mapped[datetime | None]
    """Tests from before this prove nothing."""
    planned_changed_at: Mapped[datetime | None]
    """What `changed_at` was for `planned_text`, should that wording come back."""

    @property
    def key(self) -> str:
        return f"R{self.number}"
