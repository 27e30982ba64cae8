"""Which model answers in a chat, and what its calls cost."""

from collections.abc import Sequence

from sqlalchemy import select

from gatecrew.jobs.assignment import Staffed
from gatecrew.model.messages import Usage
from gatecrew_dispatcher.budgets.ledger import charge
from gatecrew_dispatcher.budgets.rules import Amount
from gatecrew_dispatcher.chats.models import Turn
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.providers.choice import line_up, model_for
from gatecrew_dispatcher.roles.service import leader_of
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.usage.models import ChatCall
from gatecrew_dispatcher.usage.totals import add_to_totals


def staff(tx: Transaction, turn: Turn) -> tuple[str, tuple[Staffed, ...]]:
    """The leader's own instructions, and its models. In a project its owner pays, and outside one the person."""
    place = tx.session.get_one(Project, turn.project_id) if turn.project_id else tx.caller
    role = leader_of(tx.session, place.organisation_id)
    choice = model_for(tx.runtime, tx.session, place, role)
    turn.payer_id, turn.organisation_id = choice.owner_id, place.organisation_id
    return role.prompt, line_up(tx.runtime, tx.session, choice, escalated=False)[0]


def record_calls(tx: Transaction, turn: Turn, calls: Sequence[Usage]) -> None:
    """The real figures take the place of what was reserved. They count even if the turn has been deleted."""
    turn.reserved_cost = turn.reserved_tokens = turn.reserved_input = 0
    iteration = tx.session.get(Iteration, turn.iteration_id) if turn.iteration_id and calls else None
    for usage in calls:
        if tx.session.scalar(select(ChatCall.id).filter_by(report_id=usage.id)):
            continue
        cost, tokens = turn.tariff.cost(usage) if turn.tariff else None, usage.input_tokens + usage.output_tokens
        call = ChatCall(**usage.model_dump(exclude={"id"}), report_id=usage.id, user_id=turn.payer_id, cost=cost)
        if iteration:
            call.project_id, call.iteration_id = iteration.project_id, iteration.id
        tx.add(call)
        if iteration:
            add_to_totals(tx.session, call)
        charge(tx, turn, Amount(cost=cost or 0, tokens=tokens))
        turn.tokens += tokens
        turn.cost = turn.cost if cost is None else (turn.cost or 0) + cost


def presume_call(tx: Transaction, turn: Turn) -> None:
    """A killed server reports nothing, but the call that it was allowed has probably been paid for."""
    if turn.model and turn.reserved_input:
        record_calls(tx, turn, [Usage(id=turn.id, model=turn.model, input_tokens=turn.reserved_input)])
