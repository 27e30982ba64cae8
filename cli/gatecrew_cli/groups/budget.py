"""`gatecrew budget`."""

from typing import Annotated, Literal

import typer

from gatecrew.errors import InvalidInput
from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group, ProjectName, work_on
from gatecrew_cli.views import screen
from gatecrew_cli.views.money import money, show_estimate

group = Group("budget")
Scope = Annotated[
    Literal["task", "iteration", "user", "month"],
    typer.Argument(help="`user` and `month` (everyone) run per calendar month, and take an admin."),
]
Holder = Annotated[
    str | None,
    typer.Argument(help="A task's key, an iteration's number or a username. `all`: the project's default."),
]
Limit = Annotated[str | None, typer.Option(metavar="N|none", help="Default: as it is.")]


@group.add("list")
def list_budgets(
    api: Api,
    task: Annotated[str | None, typer.Argument(help="A task's key. Default: the newest iteration.")] = None,
    project: ProjectName = None,
    monthly: Annotated[
        bool, typer.Option("--monthly", help="Only the monthly ones; for an admin, everyone's.")
    ] = False,
) -> list[Json]:
    """Show the budgets that apply, and what is spent."""
    work = None if monthly else work_on(api, project)
    task_id = work.task(task)["id"] if work and task else None
    items = api.items("/budgets", iteration_id=work and work.iteration_id, task_id=task_id)
    columns: dict[str, screen.Cell] = {
        "Budget": lambda each: f"{each['scope']} {each['username'] or ''}".strip(),
        "Spent": lambda each: money(each["spent_cost"]),
        "Of": lambda each: "no limit" if each["max_cost"] is None else money(each["max_cost"]),
        "Tokens": "spent_tokens",
        "Of tokens": lambda each: "no limit" if each["max_tokens"] is None else each["max_tokens"],
    }
    screen.table(items, columns)
    return items


@group.add("set")
def set_budget(
    api: Api, scope: Scope, holder: Holder = None, cost: Limit = None, tokens: Limit = None, project: ProjectName = None
) -> Json:
    """Set a budget in US dollars, tokens or both. Work that it held up goes on."""
    if cost is None and tokens is None:
        raise InvalidInput("There is nothing to set.", "Give --cost or --tokens.")
    ids = _ids(api, scope, holder, project)
    current = _budget(api, scope, ids)
    limits = {"max_cost": _limit(cost, current["max_cost"]), "max_tokens": _limit(tokens, current["max_tokens"])}
    api.call("PUT", "/budgets", json={"scope": scope, **ids, **limits})
    screen.done(f"The {scope} budget is set.")
    return _budget(api, scope, ids)


@group.add("reset")
def reset(api: Api, scope: Scope, holder: Holder = None, project: ProjectName = None) -> Json:
    """Go back to the default."""
    ids = _ids(api, scope, holder, project)
    api.delete("/budgets", scope=scope, **ids)
    screen.done(f"The {scope} budget is the default again.")
    return _budget(api, scope, ids)


@group.add("estimate")
def estimate(work: Work) -> Json:
    """Show what the plan is likely to take, beside what it has taken."""
    return show_estimate(work)


def _ids(api: Api, scope: str, holder: str | None, project: str | None) -> Json:
    if scope == "month":
        return {}
    if not holder and scope != "iteration":
        raise InvalidInput(f"Which {scope}?", "Name it after the scope.")
    if scope == "user":
        return {"user_id": pick(api.items("/users"), str(holder), "user", "username")["id"]}
    if holder == "all":
        return {"project_id": work_on(api, project).project["id"]}
    if scope == "task":
        return {"task_id": work_on(api, project).task(str(holder))["id"]}
    if holder and not holder.isdecimal():
        raise InvalidInput(f"{holder} is no iteration.", "Give its number, or `all`.")
    return {"iteration_id": work_on(api, project, int(holder) if holder else None).iteration_id}


def _budget(api: Api, scope: str, ids: Json) -> Json:
    budgets = api.items("/budgets", **{name: value for name, value in ids.items() if name != "user_id"})
    if found := [each for each in budgets if each["scope"] == scope and ids.items() <= each.items()]:
        return dict(found[0])
    raise InvalidInput("That budget is not yours to change.", "Ask an admin.")


def _limit(typed: str | None, current: float | None) -> object:
    """The server says what is wrong with a number that is none."""
    if typed is None:
        return current
    return None if typed.strip().lower() == "none" else typed.strip().removeprefix("$")
