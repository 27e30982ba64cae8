from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, Integer
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import Base, index_where_set, now


class Event(Base):
    """The database refuses to change or delete one. It has no foreign keys, so that it outlives what it tells of."""

    __tablename__ = "events"
    __table_args__ = (
        Index(None, "project_id", "id"),
        Index(None, "type", "project_id", "id"),
        index_where_set("actor", "project_id", "id"),
        index_where_set("task_id", "project_id", "id"),
    )

    id: Mapped[int] = mapped_column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    created_at: Mapped[datetime] = mapped_column(default=now)
    type: Mapped[str]
    actor_id: Mapped[str | None]
    actor: Mapped[str | None]
    tenant_id: Mapped[str | None]
    """Whose admins see it if it has no project. Unset for the first organisation's."""
    project_id: Mapped[str | None]
    iteration_id: Mapped[str | None]
    stage_id: Mapped[str | None]
    task_id: Mapped[str | None]
    data: Mapped[dict[str, Any]] = mapped_column(JSON)
