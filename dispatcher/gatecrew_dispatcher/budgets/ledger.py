"""What each account may spend, and has."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Executable, bindparam, literal_column, null, select, text, union_all
from sqlalchemy.orm import Session

from gatecrew_dispatcher.budgets.models import Budget, Spending
from gatecrew_dispatcher.budgets.rules import Account, Amount, Standing
from gatecrew_dispatcher.chats.models import Turn
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.jobs.models import Attempt, Job
from gatecrew_dispatcher.organisations.lending import of_organisation
from gatecrew_dispatcher.projects.models import Member, Project
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.settings import Settings
from gatecrew_dispatcher.users.models import Organisation

Spender = Attempt | Turn
_LIMITS: Executable = union_all(
    select(Budget.scope, Budget.holder_id, Budget.max_cost, Budget.max_tokens).where(
        Budget.holder_id.in_(bindparam("holders"))
    ),
    select(literal_column("'lent'"), Organisation.id, null(), null()).where(
        Organisation.id.in_(bindparam("holders")), Organisation.borrows_model
    ),
)
_TOTALS = select(Spending.account, Spending.cost, Spending.tokens).where(Spending.account.in_(bindparam("accounts")))
_CHARGE = text(
    "INSERT INTO spending (account, cost, tokens) VALUES (:account, :cost, :tokens) ON CONFLICT (account) "
    "DO UPDATE SET cost = spending.cost + excluded.cost, tokens = spending.tokens + excluded.tokens"
)


def accounts_of(spender: Spender) -> list[Account]:
    place, task_id = (spender, None) if isinstance(spender, Turn) else (spender.job, spender.job.task_id)
    assert spender.payer_id and spender.organisation_id, "set for whatever has a model"
    return [
        *([Account("task", task_id, place.project_id)] if task_id else []),
        *([Account("iteration", place.iteration_id, place.project_id)] if place.iteration_id else []),
        Account("user", spender.payer_id),
        Account("month", spender.organisation_id),
    ]


def standings(session: Session, settings: Settings, accounts: Sequence[Account]) -> list[Standing]:
    holders, today = {holder for each in accounts for holder in (each.holder_id, each.project_id) if holder}, now()
    # Past the session, which would first flush what a step has changed, and once more after the permit.
    connection = session.connection()
    limits = connection.execute(_LIMITS, {"holders": list(holders)})
    budgets = {(scope, holder): (cost, tokens) for scope, holder, cost, tokens in limits}
    totals = connection.execute(_TOTALS, {"accounts": [each.key(today) for each in accounts]})
    spent = {account: Amount(cost=cost, tokens=tokens) for account, cost, tokens in totals}

    def standing(account: Account) -> Standing:
        own = budgets.get((account.scope, account.holder_id))
        default = getattr(settings, f"{account.scope}_budget_cost"), getattr(settings, f"{account.scope}_budget_tokens")
        max_cost, max_tokens = own or budgets.get((account.scope, account.project_id or "")) or default
        found = Standing(account, max_cost, max_tokens, not own, spent.get(account.key(today), Amount()))
        if ("lent", account.holder_id) in budgets:
            return found.capped(Amount(cost=settings.lent_budget_cost, tokens=settings.lent_budget_tokens))
        return found

    return [standing(account) for account in accounts]


def charge(tx: Transaction, spender: Spender, amount: Amount, when: datetime | None = None) -> None:
    today = when or now()
    added = [{"account": account.key(today), **dict(amount)} for account in accounts_of(spender)]
    tx.session.connection().execute(_CHARGE, added)


def resume_held_jobs(tx: Transaction, organisation_id: str | None = None) -> None:
    """All, or all of one organisation, look again, which costs nothing where their own budget is still reached."""
    theirs = [of_organisation(Organisation.id == organisation_id)] if organisation_id else []
    _wake(tx, Job.held_by.is_not(None), *theirs)


def resume_waiting_jobs(tx: Transaction, *, everyones: bool) -> None:
    """After a change of models, what a budget or a rate limit holds up in the caller's projects looks again."""
    owned = select(Member.project_id).filter_by(user_id=tx.caller.id, role="owner")
    ours = select(Project.id).filter_by(organisation_id=tx.caller.organisation_id)
    _wake(tx, Job.not_before > now(), Job.project_id.in_(ours if everyones else owned))


def _wake(tx: Transaction, *which: ColumnElement[bool]) -> None:
    for job in tx.session.scalars(select(Job).where(Job.status == "ready", *which)).all():
        job.not_before, job.waits = now(), 0
        tx.signal("jobs", job.queue)
