"""Each model call's tokens and cost."""

from collections.abc import Sequence

from gatecrew.model.messages import Usage
from gatecrew_dispatcher.jobs.models import Attempt
from gatecrew_dispatcher.providers.models import Model
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.usage.models import ModelCall


def record_usage(tx: Transaction, attempt: Attempt, calls: Sequence[Usage]) -> None:
    job = attempt.job
    model = tx.session.get(Model, attempt.model_id) if calls and attempt.model_id else None
    for usage in calls:
        call = ModelCall(
            **dict(usage),
            project_id=job.project_id,
            iteration_id=job.iteration_id,
            stage_id=job.stage_id,
            task_id=job.task_id,
            attempt_id=attempt.id,
            cost=cost_of(usage, model),
        )
        tx.session.merge(call)


def cost_of(usage: Usage, model: Model | None) -> float | None:
    if not model or model.input_price is None or model.output_price is None:
        return None
    cached_price = model.input_price if model.cached_price is None else model.cached_price
    fresh = max(0, usage.input_tokens - usage.cached_tokens)  # The counts are the provider's, and may not add up.
    return (
        fresh * model.input_price + usage.cached_tokens * cached_price + usage.output_tokens * model.output_price
    ) / 1e6
