"""`gatecrew notify`."""

import time
from typing import Annotated, Literal

import typer

from gatecrew.errors import GatecrewError
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group, Yes
from gatecrew_cli.views import screen

group = Group("notify")
Which = Annotated[str, typer.Argument(help="A channel's name or id.")]
Events = Annotated[
    list[str] | None,
    typer.Option("--event", metavar="TYPE", help="For a webhook: task.merged or 'task.*'. Repeatable."),
]
Language = Annotated[Literal["en", "zh"] | None, typer.Option(help="Of chat messages and e-mail.")]


@group.add("list")
def list_channels(work: Work) -> list[Json]:
    """List where the project's notifications go."""
    items = _channels(work)
    columns = {"Name": "name", "Kind": "kind", "Events": "event_types", "On": "enabled", "Error": "error", "Id": "id"}
    screen.table(items, {**columns})
    return items


@group.add("add")
def add(
    work: Work,
    kind: Literal["webhook", "slack", "feishu", "dingtalk", "email"],
    name: str,
    events: Events = None,
    language: Language = None,
    address_stdin: Annotated[bool, typer.Option("--address-stdin", help="Read it from standard input.")] = False,
) -> Json:
    """Add a channel. Its address holds a secret, so it is asked for."""
    address = inputs.secret("Address", address_stdin, option="--address-stdin")
    fields = {"kind": kind, "name": name, "address": address, "event_types": events, "language": language}
    channel = work.api.post("/channels", project_id=work.project["id"], **fields)
    screen.done(f"Added {channel['name']}.")
    if channel["secret"]:
        screen.say(f"Its signing secret, shown only now: {channel['secret']}", verbatim=True)
    screen.hint("Try it with:", work.suggest(f"notify test {channel['id']}"))
    return channel


@group.add("set")
def change(
    work: Work,
    channel: Which,
    name: Annotated[str | None, typer.Option(help="A new name.")] = None,
    events: Events = None,
    language: Language = None,
    enabled: Annotated[bool | None, typer.Option("--on/--off", help="Turn it on or off.")] = None,
) -> Json:
    """Change a channel."""
    changed = work.api.patch(_path(work, channel), name=name, event_types=events, language=language, enabled=enabled)
    screen.done(f"Changed {changed['name']}.")
    return changed


@group.add("remove")
def remove(work: Work, channel: Which, yes: Yes = False) -> Json:
    """Remove a channel, with its log."""
    found = pick(_channels(work), channel, "channel")
    inputs.confirm(f"Remove {found['name']} and its log?", yes)
    work.api.delete(f"/channels/{found['id']}")
    screen.done(f"Removed {found['name']}.")
    return found


@group.add("test")
def test(work: Work, channel: Which) -> Json:
    """Send a test, and wait for the outcome."""
    return _outcome(work.api, work.api.post(f"{_path(work, channel)}/test"))


@group.add("log")
def log(
    work: Work,
    channel: Which,
    failed: Annotated[bool, typer.Option("--failed", help="Only what was given up.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="How many to show.")] = 50,
) -> list[Json]:
    """Show what was sent, the newest first."""
    items = work.api.items(f"{_path(work, channel)}/notifications", at_most=limit, status="failed" if failed else None)
    what = {"Id": "id", "Time": "created_at", "Type": "type"}
    screen.table(items, {**what, "Status": "status", "Tries": "tries", "Next try": "due_at", "Outcome": "outcome"})
    return items


@group.add("redeliver")
def redeliver(api: Api, notification: Annotated[str, typer.Argument(help="Its id in the log.")]) -> Json:
    """Send a notification again, and wait for the outcome."""
    return _outcome(api, api.post(f"/notifications/{notification}/redeliver"))


@group.add("events")
def event_types(api: Api) -> list[str]:
    """List the event types that a webhook can ask for."""
    items = api.items("/channels/event-types")
    screen.say("\n".join(items), verbatim=True)
    return items


def _channels(work: Work) -> list[Json]:
    return work.api.items("/channels", project_id=work.project["id"])


def _path(work: Work, wanted: str) -> str:
    return f"/channels/{pick(_channels(work), wanted, 'channel')['id']}"


def _outcome(api: Api, queued: Json) -> Json:
    # The end of a try clears the time at which it is due, or moves it.
    while (tried := api.get(f"/notifications/{queued['id']}"))["due_at"] == queued["due_at"]:
        time.sleep(0.2)
    if tried["status"] in ("pending", "failed"):
        remedy = "It will be tried again." if tried["status"] == "pending" else ""
        raise GatecrewError(tried["outcome"], remedy, code="not_delivered")
    screen.done(tried["outcome"])
    return tried
