from datetime import datetime
from typing import Literal

from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import ProjectRow, refers_to

ScheduledAction = Literal["propose", "start"]


class Schedule(ProjectRow):
    __tablename__ = "schedules"

    name: Mapped[str]
    brief: Mapped[str]
    cron: Mapped[str]
    time_zone: Mapped[str]
    action: Mapped[ScheduledAction]
    user_id: Mapped[str] = refers_to("users")
    """Who last saved it. An iteration that it starts waives its first gates in their name."""
    next_at: Mapped[datetime | None] = mapped_column(index=True)
    """Unset while it is turned off."""
    last_at: Mapped[datetime | None]
    last_result: Mapped[str] = mapped_column(default="")

    @property
    def enabled(self) -> bool:
        return self.next_at is not None
