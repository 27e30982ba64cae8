"""Whether a call fits a budget. Pure functions."""

from dataclasses import dataclass, replace
from datetime import datetime

from gatecrew.frozen import Frozen
from gatecrew_dispatcher.budgets.models import BudgetScope


class Amount(Frozen):
    cost: float = 0
    tokens: int = 0

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(cost=self.cost + other.cost, tokens=self.tokens + other.tokens)


@dataclass(frozen=True)
class Account:
    scope: BudgetScope
    holder_id: str
    project_id: str | None = None
    """Whose budget applies when the holder has none of its own."""

    def key(self, when: datetime) -> str:
        return f"{self.holder_id}/{when:%Y-%m}" if self.scope in ("user", "month") else self.holder_id


@dataclass(frozen=True)
class Standing:
    account: Account
    max_cost: float | None
    max_tokens: int | None
    inherited: bool
    spent: Amount
    ceiling: Amount | None = None
    """What the operators allow a tenant that is lent the server's model."""

    def capped(self, ceiling: Amount) -> "Standing":
        cost = ceiling.cost if self.max_cost is None else min(self.max_cost, ceiling.cost)
        tokens = ceiling.tokens if self.max_tokens is None else min(self.max_tokens, ceiling.tokens)
        return replace(self, max_cost=cost, max_tokens=tokens, ceiling=ceiling)

    def allows(self, more: Amount) -> bool:
        total = self.spent + more
        within_cost = self.max_cost is None or total.cost <= self.max_cost or not more.cost
        return within_cost and (self.max_tokens is None or total.tokens <= self.max_tokens)

    def refusal(self, wanted: Amount) -> str:
        name = {"user": "owner's monthly", "month": "organisation's monthly"}.get(
            self.account.scope, f"{self.account.scope}'s"
        )
        spent, may_take = f"${self.spent.cost:,.2f} of ${self.max_cost or 0:,.2f}", f"${wanted.cost:,.2f}"
        at_ceiling = self.ceiling and self.max_cost == self.ceiling.cost
        if self.max_tokens is not None and self.spent.tokens + wanted.tokens > self.max_tokens:
            spent, may_take = f"{self.spent.tokens:,} of {self.max_tokens:,} tokens", f"{wanted.tokens:,}"
            at_ceiling = self.ceiling and self.max_tokens == self.ceiling.tokens
        remedy = "On a lent model, whoever runs the server can raise it." if at_ceiling else "Raise it to go on."
        return f"The {name} budget is reached: {spent} spent, and the next call may take {may_take}. {remedy}"
