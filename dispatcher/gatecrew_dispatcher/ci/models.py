from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped

from gatecrew_dispatcher.database.base import ProjectRow
from gatecrew_dispatcher.forges.news import CiState


class CiResult(ProjectRow):
    """The latest under its name."""

    __tablename__ = "ci_results"
    __table_args__ = (UniqueConstraint("project_id", "commit", "name"),)

    commit: Mapped[str]
    name: Mapped[str]
    state: Mapped[CiState]
    url: Mapped[str]
    summary: Mapped[str]
    reported_at: Mapped[datetime]
