from typing import Literal

from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import ProjectRow
from gatecrew_dispatcher.runtime import Transaction

PreviewStatus = Literal["starting", "running", "stopped", "failed"]
LIVE: tuple[PreviewStatus, ...] = ("starting", "running")


class Preview(ProjectRow):
    __tablename__ = "previews"

    commit: Mapped[str]
    sandbox: Mapped[str]
    port: Mapped[int]
    status: Mapped[PreviewStatus] = mapped_column(default="starting")
    cause: Mapped[str | None]
    log: Mapped[str] = mapped_column(default="", deferred=True)
    """Saved when its status changes."""

    def become(self, tx: Transaction, status: PreviewStatus, cause: str | None = None) -> None:
        """The first ending stands."""
        if self.status in LIVE:
            self.status, self.cause = status, cause
            tx.emit(f"preview.{status}", self, preview_id=self.id, commit=self.commit, cause=cause)
