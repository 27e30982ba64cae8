"""Each model call's tokens and cost."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select

from gatecrew.model.messages import Usage
from gatecrew_dispatcher.budgets.ledger import charge
from gatecrew_dispatcher.budgets.rules import Amount
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.jobs.models import Attempt
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.usage.models import ModelCall
from gatecrew_dispatcher.usage.totals import add_to_totals

_REPORTED = select(ModelCall.id).filter_by(report_id=bindparam("report_id"))


def record_usage(tx: Transaction, attempt: Attempt, calls: Sequence[Usage]) -> None:
    """The real figures take the place of what was reserved."""
    attempt.reserved_cost = attempt.reserved_tokens = attempt.reserved_input = 0
    for usage in calls:
        if tx.session.connection().scalar(_REPORTED, {"report_id": usage.id}):
            continue
        if attempt.end == "lost":
            _withdraw_presumed_call(tx, attempt)
        _add_call(tx, attempt, usage)


def presume_call(tx: Transaction, attempt: Attempt) -> None:
    """A lost worker reports nothing, but the call that it was allowed has probably been paid for."""
    if attempt.model and attempt.reserved_input:
        record_usage(tx, attempt, [Usage(id=attempt.id, model=attempt.model, input_tokens=attempt.reserved_input)])


def reserve_presumed_call(tx: Transaction, attempt: Attempt) -> None:
    """Its worker is back and will report the real figures, so until then it is only a reservation again."""
    if presumed := _withdraw_presumed_call(tx, attempt):
        attempt.reserved_cost = presumed.cost or 0
        attempt.reserved_tokens = attempt.reserved_input = presumed.input_tokens


def _withdraw_presumed_call(tx: Transaction, attempt: Attempt) -> ModelCall | None:
    if presumed := tx.session.scalar(select(ModelCall).filter_by(report_id=attempt.id)):
        charge(tx, attempt, Amount(cost=-(presumed.cost or 0), tokens=-presumed.input_tokens), presumed.created_at)
        add_to_totals(tx.session, presumed, -1)
        tx.session.delete(presumed)
    return presumed


def _add_call(tx: Transaction, attempt: Attempt, usage: Usage) -> None:
    job = attempt.job
    call = ModelCall(
        **usage.model_dump(exclude={"id"}),
        report_id=usage.id,
        created_at=now(),
        project_id=job.project_id,
        iteration_id=job.iteration_id,
        stage_id=job.stage_id,
        task_id=job.task_id,
        attempt_id=attempt.id,
        role_id=attempt.role_id,
        user_id=attempt.payer_id,
        cost=attempt.tariff.cost(usage) if attempt.tariff else None,
    )
    tx.store(call)
    add_to_totals(tx.session, call)
    charge(tx, attempt, Amount(cost=call.cost or 0, tokens=usage.input_tokens + usage.output_tokens))
