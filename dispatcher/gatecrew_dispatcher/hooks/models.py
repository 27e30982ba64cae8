from datetime import datetime
from typing import Literal

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import ProjectRow, Typed, part_of
from gatecrew_dispatcher.forges.news import News, Sender

ReceiptStatus = Literal["pending", "done", "ignored", "failed"]


class Webhook(ProjectRow):
    __tablename__ = "webhooks"

    forge: Mapped[Sender]
    sealed_secret: Mapped[str]
    refused_at: Mapped[datetime | None]
    """Of what is not authentic only this is kept, so that strangers cannot fill the log."""


class Receipt(ProjectRow):
    """One authentic hook. Only its news is kept, since bodies hold addresses and, on Gitee, the secret."""

    __tablename__ = "webhook_receipts"
    __table_args__ = (UniqueConstraint("webhook_id", "key"), Index(None, "webhook_id", "id"))

    webhook_id: Mapped[str] = part_of("webhooks", index=False)
    key: Mapped[str]
    event: Mapped[str]
    news: Mapped[News | None] = mapped_column(Typed(News))
    status: Mapped[ReceiptStatus]
    outcome: Mapped[str]
    retry_at: Mapped[datetime | None]

    @property
    def has_news(self) -> bool:
        return self.news is not None
