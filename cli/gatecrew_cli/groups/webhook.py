"""`gatecrew webhook`."""

import time
from typing import Annotated, Literal
from urllib.parse import quote

import typer

from gatecrew.errors import GatecrewError
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json, pick
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group, Yes
from gatecrew_cli.views import screen

group = Group("webhook")
Which = Annotated[str, typer.Argument(help="A webhook's id, or its sender.")]
_TO_SEND = {
    "github": "Tick: Pushes, Pull requests, Pull request reviews, Pull request review comments, Issues, "
    "Issue comments, Check runs, Workflow runs and Statuses.",
    "gitlab": "Tick: Push events, Comments, Issue events, Merge request events and Pipeline events.",
    "gitea": "Choose All Events.",
    "gitee": "Tick: Push, Issue, Pull Request and Comment.",
    "generic": "The project's settings in the console have a curl command for your CI.",
}


@group.add("add")
def add(
    work: Work,
    sender: Annotated[
        Literal["github", "gitlab", "gitea", "gitee", "generic"],
        typer.Argument(help="gitea is also for Forgejo, and generic for any CI."),
    ],
) -> Json:
    """Make a URL and a secret to enter on the forge. The secret is shown once."""
    webhook = work.api.post("/webhooks", project_id=work.project["id"], forge=sender)
    screen.say(("URL     ", "dim"), webhook["url"], verbatim=True)
    screen.say(("Secret  ", "dim"), webhook["secret"], verbatim=True)
    screen.say(f"\nThe secret is not shown again. {_TO_SEND[sender]}")
    return webhook


@group.add("list")
def list_webhooks(work: Work) -> list[Json]:
    """List the webhooks, with when each last refused a wrong signature."""
    items = _webhooks(work)
    screen.table(items, {"Id": "id", "Sender": "forge", "URL": "url", "Last refusal": "refused_at"})
    return items


@group.add("log")
def log(
    work: Work,
    webhook: Annotated[str | None, typer.Argument(help="A webhook's id, or its sender. Default: all.")] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, help="How many of the newest.")] = 30,
) -> list[Json]:
    """Show what arrived and what came of it, the newest first."""
    receipts = _receipts(work, [_named(work, webhook)] if webhook else _webhooks(work), limit)
    columns: dict[str, screen.Cell] = {
        "Id": "id",
        "Arrived": "created_at",
        "Event": "event",
        "Status": "status",
        "Outcome": _outcome,
    }
    screen.table(receipts, columns, "Nothing has arrived.")
    return receipts


@group.add("process")
def process(work: Work, entry: Annotated[str, typer.Argument(help="An id from `webhook log`.")]) -> Json:
    """Act on a hook again, once what stood in its way is mended."""
    path = f"/receipts/{quote(entry, safe='')}"
    receipt = work.api.post(f"{path}/process")
    while receipt["status"] == "pending" and not receipt["retry_at"]:
        time.sleep(0.3)
        receipt = work.api.get(path)
    if receipt["status"] in ("pending", "failed"):
        raise GatecrewError(_outcome(receipt), f"See `{work.suggest('webhook log')}`.", code="hook_failed")
    screen.say(screen.state(receipt["status"]), "  ", receipt["outcome"])
    return receipt


@group.add("delete")
def delete(work: Work, webhook: Which, yes: Yes = False) -> Json:
    """Its secret stops working, and its log goes with it."""
    found = _named(work, webhook)
    inputs.confirm(f"Delete the {found['forge']} webhook and its log?", yes)
    work.api.delete(f"/webhooks/{found['id']}")
    screen.done(f"Deleted the {found['forge']} webhook.")
    return found


def _webhooks(work: Work) -> list[Json]:
    return work.api.items("/webhooks", project_id=work.project["id"])


def _named(work: Work, name: str) -> Json:
    return pick(_webhooks(work), name, "webhook", "forge")


def _receipts(work: Work, webhooks: list[Json], limit: int) -> list[Json]:
    found = [each for hook in webhooks for each in work.api.items(f"/webhooks/{hook['id']}/receipts", at_most=limit)]
    return sorted(found, key=lambda each: each["id"], reverse=True)[:limit]


def _outcome(receipt: Json) -> str:
    again = f" It is tried again at {screen.moment(receipt['retry_at'])}." if receipt["retry_at"] else ""
    return f"{receipt['outcome']}{again}"
