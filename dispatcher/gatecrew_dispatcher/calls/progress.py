"""Where an open call goes next: to a role, to its fallback, up the chart, or back to its caller."""

from gatecrew.cards import Card
from gatecrew.jobs.outcomes import Weighed
from gatecrew.text import clip, one_line
from gatecrew_dispatcher.calls import rules
from gatecrew_dispatcher.calls.models import Call, Hop
from gatecrew_dispatcher.calls.state import announce, end_call
from gatecrew_dispatcher.errands.queue import send_on_errand
from gatecrew_dispatcher.jobs.models import JobInputs
from gatecrew_dispatcher.jobs.queue import enqueue
from gatecrew_dispatcher.questions.cards import open_cards
from gatecrew_dispatcher.roles.chart import Chart
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.roles.service import chart_of
from gatecrew_dispatcher.runtime import Transaction

TRIES = 2


def put_to(tx: Transaction, call: Call, role: Role) -> None:
    call.role, waiting = role, call.job
    if role.kit.adviser and call.kind == "consult":
        # One at a time for each project, so that a slow adviser leaves room for other errands.
        send_on_errand(tx, "adviser", call.id, lane=f"{role.id}/{call.project_id}", project_id=call.project_id)
        return
    inputs = JobInputs(footing=waiting.inputs.footing, environment=waiting.inputs.environment)
    needs_workspace = role.takes_tasks and call.kind != "request"
    job = enqueue(tx, "call", call, waiting.iteration, inputs=inputs, queue=None if needs_workspace else "reviews")
    job.urgency, job.rank = waiting.urgency, waiting.rank


def complete_call(tx: Transaction, call: Call, *, text: str = "", error: str = "", tree: str | None = None) -> None:
    """Ends one try at a call, with a text or an error. Nothing happens if the call was cancelled meanwhile."""
    if call.status != "open":
        return
    assert call.role
    if call.kind == "request":
        weighed(tx, call, Weighed(refused=False, comment=f"It gave no opinion. {error}"))
    elif error:
        _try_again(tx, call, call.role, error)
    else:
        call.tree = tree if call.kind == "delegate" else None
        end_call(tx, call, "done", text)


def weighed(tx: Transaction, call: Call, opinion: Weighed) -> None:
    assert call.role and call.kind == "request"
    hop = Hop(
        by=call.role.name, verdict="refused" if opinion.refused else "passed_up", comment=clip(opinion.comment, 500)
    )
    call.hops += (hop,)
    if opinion.refused:
        end_call(tx, call, "refused", hop.line)
    else:
        announce(tx, call, "passed_up", lead=hop.by)
        climb(tx, chart_of(tx.session, call.role.organisation_id), call, call.role)


def climb(tx: Transaction, chart: Chart, call: Call, reached: Role) -> None:
    if leads := chart.above(reached):
        put_to(tx, call, leads[0])
        return
    call.role, path = None, " → ".join([call.caller.name, *(hop.by for hop in call.hops)])
    lines = [
        f"Grant {call.caller.name} {call.wanted} for this task?",
        "",
        f"Path: {path}",
        f"{call.caller.name} asks: {one_line(call.text, 1000)}",
        *(hop.line for hop in call.hops),
    ]
    open_cards(tx, call.job, [Card(question=clip("\n".join(lines), 7900))], call_id=call.id)


def _try_again(tx: Transaction, call: Call, failed: Role, error: str) -> None:
    call.hops += (Hop(by=failed.name, verdict="failed", comment=clip(error, 2000)),)
    if len(call.hops) < TRIES:
        announce(tx, call, "retried", error=one_line(error, 300))
        put_to(tx, call, failed)
    elif len(call.hops) == TRIES and (
        fallback := rules.stand_in(chart_of(tx.session, failed.organisation_id), call, failed)
    ):
        announce(tx, call, "fell_back", fallback=fallback.name, error=one_line(error, 300))
        put_to(tx, call, fallback)
    else:
        end_call(tx, call, "failed", "\n".join(hop.line for hop in call.hops))
