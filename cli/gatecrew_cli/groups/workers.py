"""`gatecrew workers`."""

from typing import Annotated

import typer

from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.command import AsJson, Group
from gatecrew_cli.views import screen
from gatecrew_cli.views.tenancy import warn_without_workers

group = Group("workers")
group.info.no_args_is_help = False


@group.add("list")
def list_workers(api: Api) -> list[Json]:
    """List the workers and how busy they are. This is the default."""
    items = api.items("/agents")
    columns: dict[str, screen.Cell] = {
        "Name": "name",
        "Status": lambda worker: screen.state(worker["health"]),
        "Sandbox": "sandbox",
        "Roles": "roles",
        "Busy": lambda worker: [f"{each['queue']} {each['busy']}/{each['slots']}" for each in worker["queues"]],
        "Seen": "seen_at",
    }
    screen.table(items, columns)
    if not any(worker["online"] for worker in items):
        warn_without_workers(api)
    for worker in items:
        if worker["trouble"]:
            screen.say(f"{worker['name']}: {worker['trouble']}")
    return items


@group.callback(invoke_without_command=True)
def by_default(context: typer.Context, as_json: AsJson = False) -> None:
    if not context.invoked_subcommand:
        list_workers(as_json=as_json)


@group.add("pair")
def pair(api: Api) -> Json:
    """Make a code with which one worker can join."""
    pairing = api.post("/agents/pairing-codes")
    screen.say(
        f"The code works once, until {screen.moment(pairing['expires_at'], '%H:%M')}. On the other machine, run:"
    )
    screen.say(f"  gatecrew worker --dispatcher {api.url} --code {pairing['code']}", verbatim=True)
    return pairing


@group.add("history")
def history(api: Api, name: str, limit: Annotated[int, typer.Option(min=1, help="How many.")] = 30) -> list[Json]:
    """List a worker's attempts, the newest first."""
    items = api.items(f"{_path(api, name)}/attempts", at_most=limit)
    columns: dict[str, screen.Cell] = {
        "Began": "created_at",
        "Job": "kind",
        "Project": "project",
        "End": lambda attempt: screen.state(attempt["end"] or "running"),
        "Ended": "ended_at",
    }
    screen.table(items, columns, "It has had no job.")
    return items


@group.add("drain")
def drain(api: Api, name: str) -> Json:
    """Let a worker finish its jobs, and give it no new one."""
    worker = api.post(f"{_path(api, name)}/drain")
    screen.done(f"{worker['name']} gets no new job.")
    return worker


@group.add("resume")
def resume(api: Api, name: str) -> Json:
    """Give a drained worker jobs again."""
    worker = api.post(f"{_path(api, name)}/resume")
    screen.done(f"{worker['name']} gets jobs again.")
    return worker


@group.add("revoke")
def revoke(api: Api, name: str) -> Json:
    """End a worker's access at once. Its jobs go to others."""
    worker = api.post(f"{_path(api, name)}/revoke")
    screen.done(f"Revoked {worker['name']}.")
    return worker


def _path(api: Api, name: str) -> str:
    return f"/agents/{pick(api.items('/agents'), name, 'worker')['id']}"
