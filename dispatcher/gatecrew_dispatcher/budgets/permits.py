"""Every model call asks first. What it may cost is set aside until its real usage is in, so that parallel agents
cannot pass a budget together. The same question keeps to a provider's limit on calls at once."""

from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, func, null, select, union_all

from gatecrew.jobs.dispatcher import CallRequest, Permit
from gatecrew.model.messages import Usage
from gatecrew_dispatcher.budgets.ledger import Spender, accounts_of, standings
from gatecrew_dispatcher.budgets.rules import Amount, Standing
from gatecrew_dispatcher.chats.models import Turn
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.jobs.models import REFLECTIONS, Attempt, Job
from gatecrew_dispatcher.jobs.setbacks import fail, suspend
from gatecrew_dispatcher.memory.reflections import must_give_way
from gatecrew_dispatcher.notes.service import unread_for
from gatecrew_dispatcher.providers.choice import serves
from gatecrew_dispatcher.providers.models import Model
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.usage.prices import tariff_of

# A held job also looks again by itself, since a new month or new settings signal nothing.
RECHECK_SECONDS = 3600
GIVE_WAY_SECONDS = 20
_SCOPES = ("task", "iteration", "user", "month")


def _reservations(table: type[Spender], *holders: Any) -> Select[Any]:
    holders += (table.payer_id, table.organisation_id)
    named = (holder.label(scope) for scope, holder in zip(_SCOPES, holders, strict=True))
    query = select(table.provider_id, table.reserved_cost, table.reserved_tokens, *named)
    return query.where(table.reserved_tokens > 0, table.id != bindparam("own"))


_reserved = (
    union_all(
        _reservations(Attempt, Job.task_id, Job.iteration_id)
        .join_from(Attempt, Job)
        .where(Attempt.lease_expires_at.is_not(None)),
        # No sweeper ends a chat's turn that was lost.
        _reservations(Turn, null(), Turn.iteration_id).where(Turn.lease_expires_at > bindparam("now", callable_=now)),
    )
    .subquery()
    .c
)
_RESERVED_BY_OTHERS = select(
    func.count().filter(_reserved.provider_id == bindparam("provider")).label("provider_calls"),
    *(
        func.coalesce(
            func.sum(_reserved[f"reserved_{unit}"]).filter(_reserved[scope] == bindparam(f"of_{scope}")), 0
        ).label(f"{scope}_{unit}")
        for scope in _SCOPES
        for unit in ("cost", "tokens")
    ),
)


class Reached(NamedTuple):
    budget: Standing
    wanted: Amount


def permit_call(tx: Transaction, attempt: Attempt, request: CallRequest) -> Permit:
    match reserve_call(tx, attempt, request):
        case Permit(verdict="go") as permit:
            return permit.model_copy(update={"notes": unread_for(tx, attempt.job)})
        case Permit() as permit:
            return permit
        case Reached(budget, wanted):
            _hold(tx, attempt.job, budget, wanted)
        case None:
            suspend(tx, attempt.job, "suspended")  # Its next attempt is staffed anew.
    return Permit(verdict="suspended")


def reserve_call(tx: Transaction, spender: Spender, request: CallRequest) -> Permit | Reached | None:
    """None if the model is no longer the payer's to use."""
    model = tx.session.get(Model, request.model_id) if request.model_id else None
    ours = model and model.provider.organisation_id == spender.organisation_id  # The worker names it.
    if request.model_id and not (model and ours and serves(model, spender.payer_id)):
        return None
    tariff = tariff_of(model, tx.runtime.settings)
    # Priced as if nothing were cached and all of it written to the cache, which is the dearest case.
    worst = Usage(
        model=request.model,
        input_tokens=request.input_tokens,
        cache_write_tokens=request.input_tokens,
        output_tokens=request.output_tokens,
    )
    wanted = Amount(cost=tariff.cost(worst) or 0, tokens=worst.input_tokens + worst.output_tokens)
    budgets = standings(tx.session, tx.runtime.settings, accounts_of(spender))
    if reached := next((budget for budget in budgets if not budget.allows(wanted)), None):
        return Reached(reached, wanted)
    holders = {f"of_{budget.account.scope}": budget.account.holder_id for budget in budgets}
    place = {
        "of_task": None,
        "of_iteration": None,
        **holders,
        "provider": model and model.provider_id,
        "own": spender.id,
    }
    others = tx.session.connection().execute(_RESERVED_BY_OTHERS, place).one()._mapping
    for budget in budgets:
        scope = budget.account.scope
        if not budget.allows(wanted + Amount(cost=others[f"{scope}_cost"], tokens=others[f"{scope}_tokens"])):
            return Permit(
                verdict="wait", reason="Waiting for other calls to end, because the budget is nearly reached."
            )
    limit = model.provider.max_concurrency if model else None
    if limit and isinstance(spender, Attempt) and must_give_way(tx, spender.job):
        suspend(tx, spender.job, "suspended", seconds=GIVE_WAY_SECONDS)
        return Permit(verdict="suspended")
    if model and limit and others["provider_calls"] >= limit:
        return Permit(verdict="wait", reason=f"Waiting for {model.provider.name}, which takes {limit} calls at once.")
    spender.model, spender.model_id, spender.provider_id = (
        request.model,
        request.model_id,
        model.provider_id if model else None,
    )
    spender.reserved_cost, spender.reserved_tokens = wanted.cost, wanted.tokens
    spender.reserved_input, spender.tariff = request.input_tokens, tariff
    return Permit(verdict="go", limited=bool(limit))


def _hold(tx: Transaction, job: Job, reached: Standing, wanted: Amount) -> None:
    # Nobody should be asked to raise a budget for advice that nothing waits for.
    if job.kind in ("diagnosis", *REFLECTIONS):
        fail(tx, job, reached.refusal(wanted))
        return
    suspend(tx, job, "suspended", note=reached.refusal(wanted), seconds=RECHECK_SECONDS)
    job.held_by = reached.account.scope
    tx.emit("budget.reached", job, scope=reached.account.scope)
