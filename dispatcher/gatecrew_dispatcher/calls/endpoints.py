from datetime import datetime

from fastapi import APIRouter
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from gatecrew.calls import CallKind, Powers
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.calls.models import Call, CallStatus, Hop
from gatecrew_dispatcher.roles.service import chart_of
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Output
from gatecrew_dispatcher.web.paging import Page, Paging
from gatecrew_dispatcher.web.problems import Problem

router = APIRouter(prefix="/api", tags=["Roles"])


class RoleCallView(Output):
    id: str
    job_id: str
    """The caller's."""
    kind: CallKind
    depth: int
    """1 for a call by the task's own agent."""
    caller: str
    called: str
    """Empty for a request."""
    role: str | None
    """Who has or had it last: the called role, its fallback, or a lead. Unset once a request is with a person."""
    text: str
    wanted: Powers | None
    status: CallStatus
    hops: list[Hop]
    reply: str
    problem: Problem | None
    """Why it was not allowed, as the agent was told."""
    conflicts: list[str]
    created_at: datetime


@router.get("/tasks/{task_id}/calls")
def list_task_calls(task_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[RoleCallView]:
    """The consults, delegations and requests of a task, with those that were refused, the oldest first."""
    with runtime.read() as session:
        query = select(Call).filter_by(task_id=find(session, caller, Task, task_id).id)
        query = query.options(selectinload(Call.caller), selectinload(Call.role))
        return window.page(session, query, Call.id, lambda calls: list(map(_view, calls)))


@router.get("/roles/{role_id}/may-call/{called_id}", status_code=204)
def check_role_call(role_id: str, called_id: str, caller: SignedIn, runtime: Running) -> None:
    """Whether the chart lets one role call on another. If not, this is the 403 that its agent would get."""
    with runtime.read() as session:
        chart = chart_of(session, caller.organisation_id)
        chart.require_neighbour(chart.role(role_id), chart.role(called_id))


def _view(call: Call) -> RoleCallView:
    derived = {"depth": len(call.chain), "caller": call.caller.name, "role": call.role and call.role.name}
    problem = Problem.model_validate_json(call.reply) if call.code else None
    return RoleCallView.model_validate(
        vars(call) | derived | {"problem": problem, "reply": "" if problem else call.reply}
    )
