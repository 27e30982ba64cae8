"""Every model call asks first. What it may cost is set aside until its real usage is in, so that parallel agents
cannot pass a budget together. The same question keeps to a provider's limit on calls at once."""

from sqlalchemy import bindparam, func, select

from gatecrew.jobs.dispatcher import CallRequest, Permit
from gatecrew.model.messages import Usage
from gatecrew_dispatcher.budgets.ledger import accounts_of, standings
from gatecrew_dispatcher.budgets.rules import Amount, Standing
from gatecrew_dispatcher.jobs.models import REFLECTIONS, Attempt, Job
from gatecrew_dispatcher.jobs.results import fail, suspend
from gatecrew_dispatcher.memory.reflections import must_give_way
from gatecrew_dispatcher.notes.service import unread_for
from gatecrew_dispatcher.providers.choice import serves
from gatecrew_dispatcher.providers.models import Model
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.usage.prices import tariff_of

# A held job also looks again by itself, since a new month or new settings signal nothing.
RECHECK_SECONDS = 3600
GIVE_WAY_SECONDS = 20
_HOLDERS = {
    "task": Job.task_id,
    "iteration": Job.iteration_id,
    "user": Attempt.payer_id,
    "month": Attempt.organisation_id,
}
_RESERVED_BY_OTHERS = (
    select(
        func.count().filter(Attempt.provider_id == bindparam("provider")).label("provider_calls"),
        *(
            func.coalesce(func.sum(reserved).filter(holder == bindparam(scope)), 0).label(f"{scope}_{unit}")
            for scope, holder in _HOLDERS.items()
            for unit, reserved in (("cost", Attempt.reserved_cost), ("tokens", Attempt.reserved_tokens))
        ),
    )
    .join_from(Attempt, Job)
    .where(Attempt.lease_expires_at.is_not(None), Attempt.reserved_tokens > 0, Attempt.id != bindparam("own"))
)


def permit_call(tx: Transaction, attempt: Attempt, request: CallRequest) -> Permit:
    model = tx.session.get(Model, request.model_id) if request.model_id else None
    if request.model_id and not (model and serves(model, attempt.payer_id)):
        suspend(tx, attempt.job, "suspended")  # Its next attempt is staffed anew.
        return Permit(verdict="suspended")
    tariff = tariff_of(model, tx.runtime.settings)
    # Priced as if nothing were cached and all of it written to the cache, which is the dearest case.
    worst = Usage(
        model=request.model,
        input_tokens=request.input_tokens,
        cache_write_tokens=request.input_tokens,
        output_tokens=request.output_tokens,
    )
    wanted = Amount(cost=tariff.cost(worst) or 0, tokens=worst.input_tokens + worst.output_tokens)
    budgets = standings(tx.session, tx.runtime.settings, accounts_of(attempt))
    if reached := next((budget for budget in budgets if not budget.allows(wanted)), None):
        _hold(tx, attempt.job, reached, wanted)
        return Permit(verdict="suspended")
    holders: dict[str, str] = {budget.account.scope: budget.account.holder_id for budget in budgets}
    place = {"task": None, **holders, "provider": model and model.provider_id, "own": attempt.id}
    others = tx.session.connection().execute(_RESERVED_BY_OTHERS, place).one()._mapping
    for budget in budgets:
        scope = budget.account.scope
        if not budget.allows(wanted + Amount(cost=others[f"{scope}_cost"], tokens=others[f"{scope}_tokens"])):
            return Permit(
                verdict="wait", reason="Waiting for other calls to end, because the budget is nearly reached."
            )
    limit = model.provider.max_concurrency if model else None
    if limit and must_give_way(tx, attempt.job):
        suspend(tx, attempt.job, "suspended", seconds=GIVE_WAY_SECONDS)
        return Permit(verdict="suspended")
    if model and limit and others["provider_calls"] >= limit:
        return Permit(verdict="wait", reason=f"Waiting for {model.provider.name}, which takes {limit} calls at once.")
    attempt.model, attempt.model_id, attempt.provider_id = (
        request.model,
        request.model_id,
        model.provider_id if model else None,
    )
    attempt.reserved_cost, attempt.reserved_tokens = wanted.cost, wanted.tokens
    attempt.reserved_input, attempt.tariff = request.input_tokens, tariff
    return Permit(verdict="go", limited=bool(limit), notes=unread_for(tx, attempt.job))


def _hold(tx: Transaction, job: Job, reached: Standing, wanted: Amount) -> None:
    # Nobody should be asked to raise a budget for advice that nothing waits for.
    if job.kind in ("diagnosis", *REFLECTIONS):
        fail(tx, job, reached.refusal(wanted))
        return
    suspend(tx, job, "suspended", note=reached.refusal(wanted), seconds=RECHECK_SECONDS)
    job.held_by = reached.account.scope
    tx.emit("budget.reached", job, scope=reached.account.scope)
