from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped

from gatecrew_dispatcher.database.base import ProjectRow, part_of


class Requirement(ProjectRow):
    __tablename__ = "requirements"
    __table_args__ = (UniqueConstraint("iteration_id", "number"),)

    iteration_id: Mapped[str] = part_of("iterations", index=False)
    number: Mapped[int]
    text: Mapped[str]

    @property
    def key(self) -> str:
        return f"R{self.number}"
