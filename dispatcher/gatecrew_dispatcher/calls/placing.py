"""An agent's calls arrive. The chart is enforced here, whatever the worker offered it."""

from collections.abc import Sequence

from sqlalchemy import func, select

from gatecrew.calls import Powers, RoleCall
from gatecrew.errors import Forbidden, GatecrewError
from gatecrew.isolation import READ_ONLY
from gatecrew_dispatcher.calls import rules
from gatecrew_dispatcher.calls.acting import acting_role
from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.calls.progress import climb, put_to
from gatecrew_dispatcher.calls.state import announce, resume_caller
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.waiting import hold
from gatecrew_dispatcher.roles.chart import Chart
from gatecrew_dispatcher.roles.equipping import require_available
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.roles.service import chart_of
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.web.problems import problem_of


def place_calls(tx: Transaction, job: Job, asked: Sequence[RoleCall]) -> None:
    """The job waits, in no slot, until each has ended."""
    project, role = job.iteration.project, acting_role(tx.session, job)
    chart = chart_of(tx.session, project.organisation_id)
    above = tx.session.get_one(Call, job.subject) if job.kind == "call" else None
    consulted, made = bool(above and above.kind == "consult"), _calls_made(tx, job)
    place = {name: getattr(job, name) for name in ("project_id", "iteration_id", "stage_id", "task_id")}
    calls = [
        tx.add(
            Call(
                **place,
                **each.model_dump(include={"kind", "text"}),
                job_id=job.id,
                step=job.steps - 1,
                position=each.call,
                caller_id=role.id,
                called="-".join(each.role.lower().split()),
                wanted=each.wanted,
                chain=(*(above.chain if above else ()), role.id),
                caller_reads_only=role.tier == READ_ONLY,
            )
        )
        for each in asked
    ]
    hold(tx, job, "It waits for " + ", ".join(dict.fromkeys(call.called or "a reply to its request" for call in calls)))
    for number, call in enumerate(calls):
        try:
            rules.require_room(call, made + number)
            if call.kind == "request":
                _request(tx, chart, call, role, consulted=consulted)
            else:
                called = rules.called_role(chart, call, consulted=consulted)
                announce(tx, call, "made")
                put_to(tx, call, called)
        except GatecrewError as error:
            call.status, call.code, call.reply = "refused", error.code, problem_of(error).model_dump_json()
            announce(tx, call, "forbidden", code=error.code, error=error.message)
    resume_caller(tx, job)


def _request(tx: Transaction, chart: Chart, call: Call, role: Role, *, consulted: bool) -> None:
    if consulted:
        raise Forbidden("A role that is consulted only reads.", "Answer with what you have.", code="read_only")
    call.wanted = rules.lacking(role, call.wanted or Powers(), call.job.iteration.project.max_tier)
    if call.wanted.tool:
        require_available(tx.session, role, [*role.kit.tools, call.wanted.tool])
    announce(tx, call, "made")
    climb(tx, chart, call, call.caller)


def _calls_made(tx: Transaction, job: Job) -> int:
    """Since the task's own job began, so that a task which comes back can call again."""
    began = select(func.max(Job.id)).where(Job.subject == job.task_id).scalar_subquery()
    return tx.session.scalars(select(func.count()).where(Call.task_id == job.task_id, Call.id > began)).one()
