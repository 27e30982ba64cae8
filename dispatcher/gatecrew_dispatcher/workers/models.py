from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from gatecrew.jobs.assignment import Queue
from gatecrew_dispatcher.database.base import Row, Typed, now


class Worker(Row):
    __tablename__ = "workers"

    name: Mapped[str] = mapped_column(unique=True)
    tenant_id: Mapped[str | None]
    """The organisation that paired it. Unset for the first organisation's, and for the server's own."""
    slots: Mapped[dict[Queue, int]] = mapped_column(Typed(dict[Queue, int]), default=dict)
    sandbox: Mapped[str] = mapped_column(default="")
    programs: Mapped[tuple[str, ...]] = mapped_column(Typed(tuple[str, ...]), default=())
    roles: Mapped[tuple[str, ...]] = mapped_column(Typed(tuple[str, ...]), default=())
    on_broker: Mapped[bool] = mapped_column(default=False)
    trouble: Mapped[str] = mapped_column(default="")
    leaving: Mapped[bool] = mapped_column(default=False)
    drained: Mapped[bool] = mapped_column(default=False)
    """An admin has said that it gets no new job."""
    seen_at: Mapped[datetime] = mapped_column(default=now)
    digest: Mapped[str | None] = mapped_column(unique=True)
    """Of its own secret. Those inside a dispatcher have none."""
    token_digest: Mapped[str | None]
    """Of the shared token that enrolled it, with which its access ends. Unset if it was paired."""
    revoked_at: Mapped[datetime | None]


PAIRED = Worker.digest.is_not(None) & Worker.token_digest.is_(None)


class PairingCode(Row):
    __tablename__ = "pairing_codes"

    digest: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]
    made_by: Mapped[str]
    tenant_id: Mapped[str | None]
