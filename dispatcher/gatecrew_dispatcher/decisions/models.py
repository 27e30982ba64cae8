from typing import Literal

from sqlalchemy import func
from sqlalchemy.orm import Mapped, mapped_column, relationship

from gatecrew.frozen import Frozen
from gatecrew_dispatcher.database.base import ProjectRow, Typed, part_of, refers_to
from gatecrew_dispatcher.users.models import User

Verdict = Literal["approve", "waive", "reject", "reopen", "request_changes"]
PASSES: tuple[Verdict, ...] = ("approve", "waive")
REVISE: tuple[Verdict, ...] = ("reject", "reopen")
"""These ask for a new version of a document: before it was approved, and after."""


class Remark(Frozen):
    """A comment on one line of a diff, or on one passage of a document."""

    text: str
    quote: str = ""
    path: str = ""
    line: int = 0
    side: Literal["old", "new"] = "new"


class Decision(ProjectRow):
    """Never deleted: a later one supersedes it. It names one document version, or one revision's commit."""

    __tablename__ = "decisions"

    stage_id: Mapped[str] = part_of("stages")
    task_id: Mapped[str | None] = part_of("tasks")
    version: Mapped[int | None]
    commit: Mapped[str | None]
    user_id: Mapped[str | None] = refers_to("users")
    imported_name: Mapped[str | None]
    """In place of a user: whom an imported archive names."""
    superseded: Mapped[bool] = mapped_column(default=False)
    """A rollback or a change set it aside."""
    verdict: Mapped[Verdict]
    comment: Mapped[str]
    remarks: Mapped[tuple[Remark, ...]] = mapped_column(Typed(tuple[Remark, ...]), default=())

    waived: Mapped[tuple[str, ...]] = mapped_column(Typed(tuple[str, ...]), default=(), server_default="[]")
    """The requirements that were unproven when stage 6 was approved."""

    user: Mapped[User | None] = relationship(lazy="joined")

    @property
    def username(self) -> str:
        return self.user.username if self.user else self.imported_name or ""

    def instructions(self) -> str:
        """The comment and remarks as an agent is given them."""
        parts = [self.comment] if self.comment else []
        for remark in self.remarks:
            removed = " (removed line)" if remark.side == "old" else ""
            place = f"{remark.path}:{remark.line}{removed}\n" if remark.path else ""
            quote = "".join(f"> {line}\n" for line in remark.quote.splitlines())
            parts.append(f"{place}{quote}{remark.text}")
        return "\n\n".join(parts)


DECIDER = func.coalesce(User.username, Decision.imported_name)
"""`username` in a query that has an outer join to the users."""
