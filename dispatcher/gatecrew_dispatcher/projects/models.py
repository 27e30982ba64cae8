from typing import Literal

from sqlalchemy import false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship

from gatecrew.environment import Environment
from gatecrew.isolation import LISTED_HOSTS
from gatecrew.red_lines import RedLines
from gatecrew_dispatcher.database.base import Base, Row, Typed, part_of, refers_to, unique_where
from gatecrew_dispatcher.users.models import User

MemberRole = Literal["viewer", "reviewer", "owner"]


class Project(Row):
    __tablename__ = "projects"

    organisation_id: Mapped[str] = refers_to("organisations")
    creator_id: Mapped[str] = refers_to("users")
    name: Mapped[str]
    source: Mapped[str | None]
    """Where the repository was imported from, without credentials."""
    source_trusted: Mapped[bool] = mapped_column(default=False)
    """An admin chose it, so it may be on the server's own network or disk."""
    sealed_credentials: Mapped[str | None]
    upstream: Mapped[str | None]
    """The user's commit that was brought in last."""
    default_branch: Mapped[str]
    head: Mapped[str]
    """The default branch's commit."""
    head_tree: Mapped[str]
    environment: Mapped[Environment] = mapped_column(Typed(Environment))
    archived: Mapped[bool] = mapped_column(default=False)
    max_tier: Mapped[int] = mapped_column(default=LISTED_HOSTS)
    demo: Mapped[bool] = mapped_column(default=False)
    challenger: Mapped[bool] = mapped_column(default=True, server_default=true())
    reflects: Mapped[bool] = mapped_column(default=True, server_default=true())
    has_lessons: Mapped[bool] = mapped_column(default=False, server_default=false())
    """So that a job need not look where there are none."""
    own_red_lines: Mapped[RedLines | None] = mapped_column(Typed(RedLines))

    @property
    def red_lines(self) -> RedLines:
        return self.own_red_lines or RedLines()

    @property
    def project_id(self) -> str:
        return self.id


class Member(Base):
    __tablename__ = "members"
    __table_args__ = (unique_where("uq_members_one_owner", "project_id", where="role = 'owner'"),)

    project_id: Mapped[str] = part_of("projects", index=False, primary_key=True)
    user_id: Mapped[str] = part_of("users", primary_key=True)
    role: Mapped[MemberRole]

    user: Mapped[User] = relationship()

    @property
    def username(self) -> str:
        return self.user.username
