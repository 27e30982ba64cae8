from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew.model.messages import ToolSpec
from gatecrew_dispatcher.database.base import Row, Typed, refers_to


class ToolServer(Row):
    """An MCP server. It has a command or a URL."""

    __tablename__ = "tool_servers"
    __table_args__ = (UniqueConstraint("organisation_id", "name"),)

    organisation_id: Mapped[str] = refers_to("organisations")
    name: Mapped[str]
    command: Mapped[str]
    url: Mapped[str]
    trusted: Mapped[bool]
    """An operator entered the address, so it is not guarded."""
    sealed_secrets: Mapped[str]
    secret_names: Mapped[tuple[str, ...]] = mapped_column(Typed(tuple[str, ...]))
    timeout_seconds: Mapped[int]
    tools: Mapped[tuple[ToolSpec, ...]] = mapped_column(Typed(tuple[ToolSpec, ...]), default=())
    """As of the last test that passed, so that a server cannot tell agents what no admin could have read."""
    error: Mapped[str | None]
    tested_at: Mapped[datetime | None]

    @property
    def address(self) -> str:
        return self.command or self.url
