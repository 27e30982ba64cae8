"""A call's end, and its caller's return to work."""

from typing import Any

from sqlalchemy import select

from gatecrew.agent.loop import MAX_RESULT_CHARACTERS
from gatecrew.text import clip
from gatecrew_dispatcher.calls.models import Call, CallStatus
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.waiting import Returned, go_on
from gatecrew_dispatcher.runtime import Transaction


def announce(tx: Transaction, call: Call, what: str, **more: Any) -> None:
    role = call.role.name if call.role else call.called
    about = {"wanted": str(call.wanted)} if call.kind == "request" else {"role": role}
    tx.emit(f"{call.kind}.{what}", call, call_id=call.id, caller=call.caller.name, **about, **more)


def end_call(tx: Transaction, call: Call, status: CallStatus, reply: str) -> None:
    call.status, call.reply = status, clip(reply, MAX_RESULT_CHARACTERS)
    announce(tx, call, "granted" if (call.kind, status) == ("request", "done") else status)
    resume_caller(tx, call.job)


def resume_caller(tx: Transaction, job: Job) -> None:
    calls = tx.session.scalars(select(Call).filter_by(job_id=job.id, step=job.steps - 1)).all()
    if job.awaits_answer and all(call.status != "open" for call in calls):
        job.inputs = job.inputs.model_copy(update={"merging": any(call.tree for call in calls)})
        go_on(tx, job, {call.position: Returned(_told(call), failed=call.status != "done") for call in calls})


def _told(call: Call) -> str:
    if call.status == "done" and call.kind != "request" and call.role:
        return f"{call.role.name} {'answers' if call.kind == 'consult' else 'has done the part'}:\n{call.reply}"
    return call.reply
