"""Setting a budget, and going back to the default."""

from sqlalchemy import delete

from gatecrew.errors import Forbidden, InvalidInput
from gatecrew_dispatcher.access import require_admin
from gatecrew_dispatcher.budgets.ledger import resume_held_jobs, standings
from gatecrew_dispatcher.budgets.models import Budget
from gatecrew_dispatcher.budgets.rules import Account
from gatecrew_dispatcher.budgets.schemas import Holder
from gatecrew_dispatcher.database.base import Row
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.state import find_to_change
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.users.service import find_user


def change_budget(tx: Transaction, holder: Holder, limits: dict[str, float | None] | None) -> None:
    row, organisation_id = _holding(tx, holder), tx.caller.organisation_id
    key = {"scope": holder.scope, "holder_id": row.id if row else organisation_id}
    tx.session.execute(delete(Budget).filter_by(**key))
    if limits:
        _require_within_ceiling(tx, tx.add(Budget(**key, **limits)))
    tx.emit("budget.changed", row, **key, **(limits or {}))
    resume_held_jobs(tx, organisation_id)


def _require_within_ceiling(tx: Transaction, budget: Budget) -> None:
    [found] = standings(tx.session, tx.runtime.settings, [Account(budget.scope, budget.holder_id)])
    if (ceiling := found.ceiling) and (found.max_cost, found.max_tokens) != (budget.max_cost, budget.max_tokens):
        raise Forbidden(
            f"On a lent model, a month has ${ceiling.cost:,.2f} and {ceiling.tokens:,} tokens at most.",
            "Ask whoever runs the server to raise that, or to withdraw the model so that you use your own.",
            code="lent_budget",
        )


def _holding(tx: Transaction, holder: Holder) -> Row | None:
    session, caller = tx.session, tx.caller
    named = holder.given().keys() & {"task_id", "iteration_id", "project_id", "user_id"}
    match holder.scope, [*named]:
        case "task", ["task_id"]:
            return find_to_change(session, caller, Task, str(holder.task_id), "owner")
        case "iteration", ["iteration_id"]:
            return find_to_change(session, caller, Iteration, str(holder.iteration_id), "owner")
        case "task" | "iteration", ["project_id"]:
            return find_to_change(session, caller, Project, str(holder.project_id), "owner")
        case "user", ["user_id"]:
            require_admin(caller)
            return find_user(tx, holder.user_id, field="user_id")
        case "month", []:
            require_admin(caller)
            return None
    remedy = (
        "`task` takes a task or project id, `iteration` an iteration or project id, `user` a user id, `month` none."
    )
    raise InvalidInput("The ids do not fit the scope.", remedy, field="scope")
