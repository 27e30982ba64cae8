from typing import Literal

from sqlalchemy import UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew.frozen import Frozen
from gatecrew.isolation import WORKSPACE
from gatecrew_dispatcher.database.base import Row, Typed, refers_to

LEADER, CHALLENGER = "leader", "challenger"
READERS = (LEADER, CHALLENGER)
"""They run in the dispatcher, with no workspace, and take no task."""
BUILT_IN = {
    LEADER: "Stage documents, plans and reviews",
    CHALLENGER: "Criticises the leader's documents before a person reads them",
    "backend": "Logic, data, APIs, commands and libraries",
    "frontend": "Pages, components and styles",
    "tester": "Tests only; never changes the product's code",
    "devops": "Builds, packaging, CI and deployment files",
}
"""The stages call on these by name, so they cannot be renamed or deleted."""
Trade = Literal["backend", "frontend", "tester", "devops"]
MemoryScope = Literal["role", "team", "project"]


class Kit(Frozen):
    """What a role works with. One column, since every task's row brings its role along."""

    trade: Trade | Literal[""] = ""
    skills: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    engine: str = ""
    plugin: str = ""
    adviser: str = ""
    memory: MemoryScope = "project"
    fallback_id: str = ""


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
    kit: Mapped[Kit] = mapped_column(Typed(Kit), default=Kit(), server_default="{}")
    sealed_adviser_token: Mapped[str | None]
    """Outside the kit, which is shown, copied and exported."""
    adviser_trusted: Mapped[bool] = mapped_column(default=False, server_default=false())
    """An operator entered the adviser's address, so it may be on a private network."""
    parent_id: Mapped[str | None]
    """Unset for the leader alone."""
    collapsed: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It works alone, and its sub-team is kept for later."""
    in_shaped_chart: Mapped[bool] = mapped_column(default=False, server_default=false())
    """The team is no longer the default one. Kept on each role, since a task's row brings that along."""
    x: Mapped[float | None]
    y: Mapped[float | None]
    source: Mapped[str | None]
    """The bundle that it came from."""
    deleted: Mapped[bool] = mapped_column(default=False, server_default=false())
    """The row stays, because past tasks and costs name it."""

    @property
    def takes_tasks(self) -> bool:
        return not (self.name in READERS or self.kit.adviser or self.deleted)

    @property
    def has_adviser_token(self) -> bool:
        return self.sealed_adviser_token is not None

    @property
    def built_in(self) -> bool:
        return self.name in BUILT_IN

    @property
    def trade(self) -> str:
        """Whose built-in prompt and tools it has."""
        return self.name if self.built_in and self.takes_tasks else self.kit.trade

    @property
    def prompt(self) -> str:
        return self.instructions if self.built_in else f"{self.purpose}\n\n{self.instructions}".strip()

    def can_stand_in_for(self, other: "Role") -> bool:
        return self is not other and self.parent_id == other.parent_id and self.takes_tasks
