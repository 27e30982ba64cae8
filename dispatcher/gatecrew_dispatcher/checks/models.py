from typing import Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew.check_reports import CheckReport
from gatecrew_dispatcher.database.base import ProjectRow, Typed

CheckStatus = Literal["pending", "passed", "failed", "error"]
IMPORTED = "imported"
"""The key of a run that an archive tells of. No digest equals it, so it can be read and proves nothing."""


class CheckRun(ProjectRow):
    __tablename__ = "check_runs"
    __table_args__ = (Index(None, "project_id", "key"),)

    key: Mapped[str]
    """A digest of the tree and the environment. A pass holds for every commit with the same key."""
    occasion: Mapped[str]
    """Why it was run. A failure holds only for this, so trying again really runs again."""
    commit: Mapped[str]
    tree: Mapped[str]
    status: Mapped[CheckStatus] = mapped_column(default="pending")
    error: Mapped[str | None]
    """Why the checks could not be run at all, which is no verdict on the work."""
    report: Mapped[CheckReport | None] = mapped_column(Typed(CheckReport), deferred=True)
