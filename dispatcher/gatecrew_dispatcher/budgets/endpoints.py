from typing import Annotated

from fastapi import APIRouter, Query
from sqlalchemy import select

from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.budgets.ledger import standings
from gatecrew_dispatcher.budgets.rules import Account
from gatecrew_dispatcher.budgets.schemas import BudgetView, Holder, NewBudget
from gatecrew_dispatcher.budgets.service import change_budget
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.projects.members import owner_of
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.users.models import User
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging

router = APIRouter(prefix="/api/budgets", tags=["Budgets"])


@router.get("")
def list_budgets(
    caller: SignedIn,
    runtime: Running,
    window: Paging,
    task_id: str | None = None,
    iteration_id: str | None = None,
    project_id: str | None = None,
) -> Page[BudgetView]:
    """The budgets that apply to a task or an iteration, or a project's defaults.

    With none named: the monthly ones, yours or as an admin everyone's. Another person's is shown only to admins.
    """
    with runtime.read() as session:
        task = find(session, caller, Task, task_id) if task_id else None
        iteration = task.iteration if task else find(session, caller, Iteration, iteration_id) if iteration_id else None
        project = iteration.project if iteration else find(session, caller, Project, project_id) if project_id else None
        users = select(User).filter_by(organisation_id=caller.organisation_id).order_by(User.id)
        shown: list[tuple[Account, dict[str, str]]] = []
        governs = False
        if project:
            owner_id = owner_of(session, project.id).id
            users, governs = users.filter_by(id=owner_id), owner_id == caller.id and not project.archived
            shown += [(Account("task", task.id, project.id), {"task_id": task.id})] if task else []
            if iteration:
                shown.append((Account("iteration", iteration.id, project.id), {"iteration_id": iteration.id}))
            else:
                shown += [(Account(scope, project.id), {"project_id": project.id}) for scope in ("task", "iteration")]
        for user in session.scalars(users if caller.is_admin else users.where(User.id == caller.id)):
            shown.append((Account("user", user.id), {"user_id": user.id, "username": user.username}))
        shown += [(Account("month", caller.organisation_id), {})] if caller.is_admin else []
        found = standings(session, runtime.settings, [account for account, _ in shown])
    views = [
        BudgetView(
            scope=each.account.scope,
            **names,
            max_cost=each.max_cost,
            max_tokens=each.max_tokens,
            inherited=each.inherited,
            spent_cost=each.spent.cost,
            spent_tokens=each.spent.tokens,
            can_change=governs if each.account.scope in ("task", "iteration") else caller.is_admin,
        )
        for each, (_, names) in zip(found, shown, strict=True)
    ]
    return window.of(views)


@router.put("", status_code=204)
def set_budget(body: NewBudget, caller: SignedIn, runtime: Running) -> None:
    """Set a budget; work that it held up goes on. A project's owner sets its budgets, and admins the monthly ones."""
    with runtime.write(caller) as tx:
        change_budget(tx, body, {"max_cost": body.max_cost, "max_tokens": body.max_tokens})


@router.delete("", status_code=204)
def reset_budget(holder: Annotated[Holder, Query()], caller: SignedIn, runtime: Running) -> None:
    """Go back to the default."""
    with runtime.write(caller) as tx:
        change_budget(tx, holder, None)
