"""`gatecrew checkpoints` and `gatecrew rollback`."""

from typing import Annotated

import typer

from gatecrew.errors import Conflict
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json, pick
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Yes, command
from gatecrew_cli.views import screen


@command
def checkpoints(work: Work) -> list[Json]:
    items = work.items("/checkpoints")
    columns: dict[str, screen.Cell] = {
        "Gate": "number",
        "Name": "name",
        "Passed": lambda each: screen.moment(each["passed_at"]),
        "Commit": lambda each: (each["commit"] or "rebased")[:10],
        "A rollback sets aside": lambda each: "" if each["obstacle"] else _set_aside(each),
    }
    screen.table(items, columns, "No gate has been passed yet.")
    return items


@command
def rollback(
    work: Work,
    gate: Annotated[int, typer.Argument(help="The last gate that stays passed.")],
    comment: Annotated[str, typer.Option("--comment", "-m", help="Why, for the audit trail.")] = "",
    yes: Yes = False,
) -> Json:
    """Later documents, tasks and commits stay readable, and their stages can be done again."""
    checkpoint = pick(work.items("/checkpoints"), gate, "checkpoint", "number")
    if checkpoint["obstacle"]:
        raise Conflict(checkpoint["obstacle"])
    inputs.confirm(f"Roll back to gate {gate} ({checkpoint['name']}) and set aside {_set_aside(checkpoint)}?", yes)
    result = work.api.post(f"/stages/{checkpoint['stage_id']}/rollback", comment=comment)
    screen.done(f"Rolled back to gate {gate}. Work goes on in {result['branch']}; {result['earlier_branch']} is kept.")
    screen.hint("Next:", work.suggest(f"start {gate + 1}"))
    return result


def _set_aside(checkpoint: Json) -> str:
    stages, tasks = checkpoint["later_stages"], checkpoint["later_tasks"]
    named = f"stage {stages[0]}" if len(stages) == 1 else f"stages {stages[0]} to {stages[-1]}"
    return f"{named} with {', '.join(tasks)}" if tasks else named
