from typing import Literal

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import Base, Typed
from gatecrew_dispatcher.usage.prices import Tariff

BudgetScope = Literal["task", "iteration", "user", "month"]


class Reserving:
    """Who pays for an attempt or a chat's turn, and what is set aside for the call that it is making."""

    model: Mapped[str | None]
    model_id: Mapped[str | None]
    provider_id: Mapped[str | None]
    payer_id: Mapped[str | None]
    """The project's owner at the time; outside a project, the chat's author."""
    organisation_id: Mapped[str | None]
    reserved_cost: Mapped[float] = mapped_column(default=0)
    reserved_tokens: Mapped[int] = mapped_column(default=0)
    reserved_input: Mapped[int] = mapped_column(default=0)
    tariff: Mapped[Tariff | None] = mapped_column(Typed(Tariff))
    """As it was when the latest call was permitted, since the model may be deleted before that call ends."""


class Budget(Base):
    """A limit that a person set in place of the default. An unset one means no limit in that unit."""

    __tablename__ = "budgets"

    scope: Mapped[BudgetScope] = mapped_column(primary_key=True)
    holder_id: Mapped[str] = mapped_column(primary_key=True)
    """A task, iteration, user or organisation; or a project, for each of its tasks or iterations."""
    max_cost: Mapped[float | None]
    max_tokens: Mapped[int | None] = mapped_column(BigInteger)


class Spending(Base):
    """Running totals. They outlive a project, so that deleting it does not reset the month."""

    __tablename__ = "spending"

    account: Mapped[str] = mapped_column(primary_key=True)
    cost: Mapped[float]
    tokens: Mapped[int] = mapped_column(BigInteger)
