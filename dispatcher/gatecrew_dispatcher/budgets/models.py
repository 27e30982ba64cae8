from typing import Literal

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import Base

BudgetScope = Literal["task", "iteration", "user", "month"]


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
