"""`gatecrew schedule`."""

from typing import Annotated

import typer

from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json, pick
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group
from gatecrew_cli.views import screen

group = Group("schedule")
TimeZone = Annotated[str | None, typer.Option(help="Such as Europe/Berlin. At first it is UTC.")]
Starts = Annotated[
    bool | None, typer.Option("--start/--propose", help="Start the iteration unasked, or, as at first, propose it.")
]
_ACTIONS = {True: "start", False: "propose", None: None}


@group.add("list")
def list_schedules(work: Work) -> list[Json]:
    """List the project's schedules, and what their last turns did."""
    columns: dict[str, screen.Cell] = {"Name": "name", "Cron": "cron", "Zone": "time_zone", "Action": "action"}
    columns |= {"Next": lambda each: screen.moment(each["next_at"]) or "off", "Last": "last_result"}
    screen.table(items := _schedules(work), columns)
    return items


@group.add("add")
def add(
    work: Work,
    name: str,
    cron: Annotated[str, typer.Argument(help='Such as "0 6 * * MON" or @weekly.')],
    brief: inputs.BriefText = None,
    file: inputs.TextFile = None,
    time_zone: TimeZone = None,
    starts: Starts = None,
) -> Json:
    """Have a short-track iteration proposed or started at set times."""
    when = {"cron": cron, "time_zone": time_zone, "action": _ACTIONS[starts]}
    text = inputs.brief_from(brief, file)
    return _saved(work.api.post("/schedules", project_id=work.project["id"], name=name, brief=text, **when))


@group.add("edit")
def edit(
    work: Work,
    name: str,
    cron: str | None = None,
    brief: str | None = None,
    time_zone: TimeZone = None,
    starts: Starts = None,
    enabled: Annotated[bool | None, typer.Option("--on/--off")] = None,
) -> Json:
    """Change a schedule, or turn it off or on."""
    when = {"cron": cron, "time_zone": time_zone, "action": _ACTIONS[starts], "enabled": enabled}
    return _saved(work.api.patch(_path(work, name), brief=brief, **when))


@group.add("run")
def run(work: Work, name: str) -> Json:
    """Take a turn now."""
    schedule = work.api.post(f"{_path(work, name)}/run")
    screen.say(schedule["last_result"])
    return schedule


@group.add("remove")
def remove(work: Work, name: str) -> Json:
    """Delete a schedule."""
    removed = work.api.delete(_path(work, name))
    screen.done(f"Removed {name}.")
    return removed


def _schedules(work: Work) -> list[Json]:
    return work.api.items("/schedules", project_id=work.project["id"])


def _path(work: Work, name: str) -> str:
    return f"/schedules/{pick(_schedules(work), name, 'schedule')['id']}"


def _saved(schedule: Json) -> Json:
    when = f"next due at {screen.moment(schedule['next_at'])}" if schedule["enabled"] else "off"
    screen.done(f"{schedule['name']} is {when}.")
    return schedule
