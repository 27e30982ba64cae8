from sqlalchemy.orm import Mapped, Session, mapped_column

from gatecrew.frozen import Frozen
from gatecrew_dispatcher.database.base import Base, Typed, part_of
from gatecrew_dispatcher.forges.news import ForgeName


class ForgeLink(Base):
    __tablename__ = "forge_links"

    project_id: Mapped[str] = part_of("projects", index=False, primary_key=True)
    forge: Mapped[ForgeName]
    api_url: Mapped[str]
    repository: Mapped[str]
    sealed_token: Mapped[str]
    trusted: Mapped[bool]
    """An admin chose the address, so it may be on the server's own network."""

    @property
    def place(self) -> str:
        """Numbers of pull requests mean something only within one."""
        return f"{self.api_url} {self.repository.lower()}"


class Policy(Frozen):
    issue_label: str = "gatecrew"
    ci_gate: int | None = None
    ci_names: tuple[str, ...] = ()
    fix_rounds: int = 3


class ForgePolicy(Base):
    """Apart from the link, because hooks and outside CI work without one."""

    __tablename__ = "forge_policies"

    project_id: Mapped[str] = part_of("projects", index=False, primary_key=True)
    policy: Mapped[Policy] = mapped_column(Typed(Policy))


def policy_of(session: Session, project_id: str) -> Policy:
    row = session.get(ForgePolicy, project_id)
    return row.policy if row else Policy()
