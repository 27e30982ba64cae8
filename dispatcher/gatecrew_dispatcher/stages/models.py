from datetime import datetime
from typing import Literal

from sqlalchemy import UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from gatecrew_dispatcher.database.base import ProjectRow, now, part_of
from gatecrew_dispatcher.iterations.models import Iteration

StageStatus = Literal["locked", "ready", "working", "waiting", "in_review", "approved", "waived", "failed"]
STAGE_NAMES = (
    "Business plan",
    "Requirements",
    "Prototype",
    "Architecture",
    "Task breakdown",
    "Coding",
    "Integration test",
    "Delivery",
)
REQUIREMENTS, PROTOTYPE, ARCHITECTURE, PLAN, CODING, INTEGRATION_TEST, DELIVERY = 1, 2, 3, 4, 5, 6, 7


class Stage(ProjectRow):
    __tablename__ = "stages"
    __table_args__ = (UniqueConstraint("iteration_id", "number"),)

    iteration_id: Mapped[str] = part_of("iterations", index=False)
    number: Mapped[int]
    status: Mapped[StageStatus]
    changed_at: Mapped[datetime] = mapped_column(default=now)
    version: Mapped[int] = mapped_column(default=0)
    revises: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It was done before a document was reopened, so it builds on what it made then."""
    error: Mapped[str | None]
    note: Mapped[str | None]
    """What its job is waiting for."""

    iteration: Mapped[Iteration] = relationship()

    @property
    def stage_id(self) -> str:
        return self.id

    @property
    def name(self) -> str:
        return STAGE_NAMES[self.number]
