from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew.skills import SkillCard
from gatecrew_dispatcher.database.base import Row, Typed, refers_to


class Skill(Row):
    __tablename__ = "skills"
    __table_args__ = (UniqueConstraint("organisation_id", "name"),)

    organisation_id: Mapped[str] = refers_to("organisations")
    name: Mapped[str]
    card: Mapped[SkillCard] = mapped_column(Typed(SkillCard))
    digest: Mapped[str]
    archive: Mapped[bytes] = mapped_column(deferred=True)
    """Its files, as a zip that was written here."""
