"""Each model call's tokens and cost."""

from collections.abc import Sequence

from sqlalchemy import select

from gatecrew.model.messages import Usage
from gatecrew_dispatcher.budgets.ledger import charge
from gatecrew_dispatcher.budgets.rules import Amount
from gatecrew_dispatcher.jobs.models import Attempt
from gatecrew_dispatcher.providers.models import Model
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.usage.models import ModelCall
from gatecrew_dispatcher.usage.prices import cost_of


def record_usage(tx: Transaction, attempt: Attempt, calls: Sequence[Usage]) -> None:
    """The real figures take the place of what was reserved."""
    job = attempt.job
    attempt.reserved_cost = attempt.reserved_tokens = 0
    model = tx.session.get(Model, attempt.model_id) if calls and attempt.model_id else None
    for usage in calls:
        if tx.session.scalar(select(ModelCall.id).filter_by(report_id=usage.id)):
            continue
        call = ModelCall(
            **usage.model_dump(exclude={"id"}),
            report_id=usage.id,
            project_id=job.project_id,
            iteration_id=job.iteration_id,
            stage_id=job.stage_id,
            task_id=job.task_id,
            attempt_id=attempt.id,
            user_id=attempt.payer_id,
            cost=cost_of(usage, model, tx.runtime.settings),
        )
        tx.session.add(call)
        charge(tx, attempt, Amount(cost=call.cost or 0, tokens=usage.input_tokens + usage.output_tokens))
