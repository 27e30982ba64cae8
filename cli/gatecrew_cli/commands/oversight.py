"""How closely a project's agents are watched: its red lines, its challenger and its briefings."""

from typing import Annotated, Literal

import typer

from gatecrew.errors import InvalidInput
from gatecrew_cli.client.api import Json
from gatecrew_cli.client.work import Work
from gatecrew_cli.views import screen

_MEANINGS = {
    "deletions": "Files that a task may delete",
    "outside_scope": "Files that it may change outside the folders that it names",
    "step_size": "Tokens that one step may add",
    "failures": "Failed tasks in a row that pause the iteration",
    "protected": "Paths that it may touch only after your yes",
}


def red_lines(
    work: Work,
    deletions: Annotated[str | None, typer.Option(metavar="N|off", help=_MEANINGS["deletions"])] = None,
    outside_scope: Annotated[str | None, typer.Option(metavar="N|off", help=_MEANINGS["outside_scope"])] = None,
    step_size: Annotated[str | None, typer.Option(metavar="N|off", help=_MEANINGS["step_size"])] = None,
    failures: Annotated[str | None, typer.Option(metavar="N|off", help=_MEANINGS["failures"])] = None,
    protect: Annotated[list[str] | None, typer.Option(metavar="PATTERN", help="As in .gitignore.")] = None,
    unprotect: Annotated[list[str] | None, typer.Option(metavar="PATTERN", help="Take one off the list.")] = None,
) -> Json:
    """Show or change what no agent does without a person's yes."""
    path = f"{work.path}/red-lines"
    lines = work.api.get(path)
    limits = {"deletions": deletions, "outside_scope": outside_scope, "step_size": step_size, "failures": failures}
    change: Json = {name: None if given == "off" else given for name, given in limits.items() if given is not None}
    if unknown := [each for each in unprotect or () if each not in lines["protected"]]:
        raise InvalidInput(f"{unknown[0]} is not on the list.", f"It has: {' '.join(lines['protected'])}")
    if protect or unprotect:
        wanted = dict.fromkeys([*lines["protected"], *(protect or ())])
        change["protected"] = [each for each in wanted if each not in (unprotect or ())]
    if change:
        lines = work.api.call("PATCH", path, json=change)
    rows = [
        {"meaning": meaning, "limit": "off" if lines[name] in (None, []) else lines[name]}
        for name, meaning in _MEANINGS.items()
    ]
    screen.table(rows, {"Red line": "meaning", "Limit": "limit"})
    return lines


def challenger(work: Work, switch: Annotated[Literal["on", "off"] | None, typer.Argument()] = None) -> Json:
    """Show or set whether a second role criticises each document before you read it."""
    project = work.api.patch(work.path, challenger=switch == "on") if switch else work.project
    screen.say(f"The challenger is {'on' if project['challenger'] else 'off'}.")
    return project


def briefings(work: Work, switch: Annotated[Literal["on", "off"] | None, typer.Argument()] = None) -> Json:
    """Show or set whether the leader writes briefings at milestones and proposes lessons."""
    project = work.api.patch(work.path, reflects=switch == "on") if switch else work.project
    screen.say(f"Briefings and proposed lessons are {'on' if project['reflects'] else 'off'}.")
    return project
