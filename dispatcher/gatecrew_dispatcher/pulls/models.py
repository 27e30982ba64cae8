from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from gatecrew_dispatcher.database.base import ProjectRow, Typed, now, part_of
from gatecrew_dispatcher.forges.client import PullState
from gatecrew_dispatcher.iterations.models import Iteration


class PullRequest(ProjectRow):
    __tablename__ = "pull_requests"
    __table_args__ = (Index(None, "project_id", "number"),)

    iteration_id: Mapped[str] = part_of("iterations")
    place: Mapped[str]
    """Of the link that it was opened through."""
    branch: Mapped[str]
    """On the forge. It stays the same when the iteration's own branch is begun anew."""
    follows: Mapped[bool]
    number: Mapped[int | None]
    url: Mapped[str | None]
    state: Mapped[PullState] = mapped_column(default="open")
    changed_at: Mapped[datetime] = mapped_column(default=now)
    wanted: Mapped[str | None]
    """The commit that is to be sent. Unset once the branch, the text and the statuses are all there."""
    wanted_revisions: Mapped[tuple[str, ...]] = mapped_column(Typed(tuple[str, ...]), default=())
    pushing: Mapped[str | None]
    """Recorded before the push, so that after a crash it is not taken for someone else's."""
    pushed: Mapped[str | None]
    revisions: Mapped[tuple[str, ...]] = mapped_column(Typed(tuple[str, ...]), default=())
    """Those that `pushed` holds. After a squash or a rebase, git alone cannot always tell that upstream has them."""
    error: Mapped[str | None]
    retry_at: Mapped[datetime | None]

    iteration: Mapped[Iteration] = relationship()

    def stop_sending(self) -> None:
        self.wanted = self.error = self.retry_at = None
