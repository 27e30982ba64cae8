from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import ProjectRow, part_of


class Release(ProjectRow):
    __tablename__ = "releases"
    __table_args__ = (UniqueConstraint("iteration_id"),)

    iteration_id: Mapped[str] = part_of("iterations", index=False)
    tag: Mapped[str]
    commit: Mapped[str]
    sha256: Mapped[str | None] = mapped_column(index=True)
    """The package's checksum. Unset until the tag, the default branch and the package are all in place."""
    size: Mapped[int | None]
