"""A person's word on a request that has climbed the whole chart."""

from gatecrew.errors import Forbidden
from gatecrew_dispatcher.calls.models import Call, Hop
from gatecrew_dispatcher.calls.state import end_call
from gatecrew_dispatcher.roles.equipping import require_right_to_grant
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Grant, Task


def decide_request(tx: Transaction, call: Call, *, granted: bool, comment: str) -> None:
    assert call.wanted
    if granted and not tx.caller.is_admin:
        remedy = "Refuse it, or ask an admin who reviews this project."
        raise Forbidden("Only an admin can grant this, as only an admin can give it to a role.", remedy)
    hop = Hop(by=tx.caller.username, verdict="granted" if granted else "refused", comment=comment, person=True)
    call.hops += (hop,)
    if granted:
        require_right_to_grant(tx.caller, [call.wanted.tool])
        tx.session.get_one(Task, call.task_id).grants += (Grant(role_id=call.caller_id, powers=call.wanted),)
        end_call(tx, call, "done", f"{hop.line}\nFor this task you now have {call.wanted}, if your worker allows it.")
    else:
        end_call(tx, call, "refused", hop.line)
