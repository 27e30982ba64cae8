from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew.isolation import WORKSPACE
from gatecrew_dispatcher.database.base import Row, Typed, refers_to

LEADER, CHALLENGER = "leader", "challenger"
READERS = (LEADER, CHALLENGER)
"""They run in the dispatcher, with no workspace, and take no task."""


class Role(Row):
    __tablename__ = "roles"
    __table_args__ = (UniqueConstraint("organisation_id", "name"),)

    organisation_id: Mapped[str] = refers_to("organisations")
    name: Mapped[str]
    purpose: Mapped[str]
    instructions: Mapped[str] = mapped_column(default="")
    """Added to the role's built-in prompt."""
    tier: Mapped[int] = mapped_column(default=WORKSPACE)
    hosts: Mapped[tuple[str, ...]] = mapped_column(Typed(tuple[str, ...]), default=())

    @property
    def takes_tasks(self) -> bool:
        return self.name not in READERS
