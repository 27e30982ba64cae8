"""What the work after the plan is likely to take, and what it took."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from gatecrew.model.messages import Usage
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.models import Effort, Estimate, Iteration
from gatecrew_dispatcher.jobs.models import Attempt, Job
from gatecrew_dispatcher.providers.choice import chosen_model
from gatecrew_dispatcher.providers.models import Model
from gatecrew_dispatcher.roles.service import task_roles
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.stages.models import CODING, Stage
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.tasks.rules import ranks
from gatecrew_dispatcher.usage.models import ModelCall
from gatecrew_dispatcher.usage.prices import Tariff, tariff_of
from gatecrew_dispatcher.workers.presence import online_slots
from gatecrew_leader.plans import Plan

HISTORY_TASKS, LEAST_HISTORY = 100, 3
# Until there is a history: a guess at a task of about five steps, with its review.
_GUESS = Usage(model="", input_tokens=37_500, cached_tokens=25_000, output_tokens=2_500, seconds=180)
_GUESSED_CALLS = 5
_COUNTS = (ModelCall.input_tokens, ModelCall.cached_tokens, ModelCall.cache_write_tokens, ModelCall.output_tokens)


def estimate_for(runtime: Runtime, session: Session, iteration: Iteration, plan: Plan) -> Estimate:
    typical, calls, basis = _typical_task(session, iteration.project_id)
    roles = task_roles(session, iteration.project.organisation_id)
    later = ["tester", "devops"] if iteration.track == "full" else []
    staffed = [*(task.role for task in plan.tasks), *later]
    costs: dict[str, float | None] = {}
    for name in set(staffed):
        # A plan in review may name a role that has gone since.
        choice = chosen_model(runtime, session, roles.get(name, roles["backend"]), iteration.project)
        model = session.get(Model, choice.model_id) if choice and choice.model_id else None
        usage = typical.model_copy(update={"model": choice.endpoint.model if choice else ""})
        costs[name] = cost_in_calls(usage, calls, tariff_of(model, runtime.settings))
    keys = {task.key for task in plan.tasks}  # A plan of follow-ups may be empty, or rest on tasks outside it.
    longest_chain = max(ranks({task.key: keys & {*task.depends_on} for task in plan.tasks}).values(), default=0)
    slots = online_slots(session, iteration.project.organisation_id)["agents"]
    turns = max(longest_chain, len(plan.tasks) / max(1, slots)) + len(later)
    return Estimate(
        tokens=len(staffed) * (typical.input_tokens + typical.output_tokens),
        cost=None if None in costs.values() else sum(costs[name] or 0 for name in staffed),
        seconds=turns * typical.seconds,
        tasks=len(staffed),
        basis=basis,
    )


def cost_in_calls(total: Usage, calls: float, tariff: Tariff) -> float | None:
    """Priced as one call, a whole task would reach the dearer rates for long contexts."""
    mean_call = total.model_copy(update={column.key: round(getattr(total, column.key) / calls) for column in _COUNTS})
    cost = tariff.cost(mean_call)
    return None if cost is None else cost * calls


def effort_so_far(session: Session, iteration: Iteration) -> Effort:
    stages = select(Stage.id).where(Stage.iteration_id == iteration.id, Stage.number >= CODING)
    tokens = func.coalesce(func.sum(ModelCall.input_tokens + ModelCall.output_tokens), 0)
    totals = select(tokens, func.sum(ModelCall.cost), func.count() - func.count(ModelCall.cost))
    spent, cost, unpriced = session.execute(totals.where(ModelCall.stage_id.in_(stages))).one()
    spans = (
        select(Attempt.created_at, Attempt.ended_at)
        .join(Job)
        .where(Job.stage_id.in_(stages))
        .order_by(Attempt.created_at)
    )
    return Effort(tokens=spent, cost=None if unpriced else cost, seconds=_busy_seconds(session.execute(spans).all()))


def _typical_task(session: Session, project_id: str) -> tuple[Usage, float, int]:
    """The mean of the project's latest landed tasks, rework and reviews included; its calls; and how many tasks."""
    landed = select(Task.id).filter_by(project_id=project_id, status="merged", assignee=None)
    landed = landed.where(Task.id.in_(select(ModelCall.task_id).filter_by(project_id=project_id)))  # Not imported.
    ids = session.scalars(landed.order_by(Task.id.desc()).limit(HISTORY_TASKS)).all()
    totals = select(func.count(), *map(func.sum, _COUNTS)).where(ModelCall.task_id.in_(ids))
    calls, *sums = session.execute(totals).one()
    if len(ids) < LEAST_HISTORY or not sums[0]:
        return _GUESS, _GUESSED_CALLS, 0
    spans = select(Attempt.created_at, Attempt.ended_at).join(Job).where(Job.task_id.in_(ids), Job.kind != "review")
    seconds = sum(_busy_seconds([span]) for span in session.execute(spans))
    means = {column.key: int(total) // len(ids) for column, total in zip(_COUNTS, sums, strict=True)}
    return Usage.model_validate({"model": "", "seconds": seconds / len(ids), **means}), calls / len(ids), len(ids)


def _busy_seconds(spans: Sequence[tuple[datetime, datetime | None]]) -> float:
    """The time during which anything was running; waiting for people does not count. They come by their start."""
    total, reached = 0.0, None
    for start, ended in spans:
        end = ended or now()
        total += max(0.0, (end - max(start, reached or start)).total_seconds())
        reached = max(end, reached or end)
    return total
