"""`gatecrew preview`."""

import time
from typing import Annotated

import typer

from gatecrew.errors import GatecrewError, NotFound
from gatecrew_cli.client.api import Json, pick
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group
from gatecrew_cli.views import screen

group = Group("preview")
Which = Annotated[str | None, typer.Argument(help="A preview's id. Default: the newest that runs, else the newest.")]
Revision = Annotated[
    str | None, typer.Argument(help="A task's key, or a commit, branch or tag. Default: the iteration's tip.")
]


@group.add("start")
def start(work: Work, revision: Revision = None) -> Json:
    """Run a checked commit in a sandbox, and wait until it answers."""
    commits = {task["key"]: task["commit"] for task in work.items("/tasks")}
    commit = (commits.get(revision.upper()) or revision) if revision else work.iteration()["tip"]
    preview = work.api.post("/previews", project_id=work.project["id"], commit=commit)
    screen.say(f"Starting {preview['commit'][:10]}…", style="dim")
    if preview["sandbox"] == "unconfined":
        screen.say("The server has no sandbox, so the app is not confined.", style="yellow")
    while (preview := work.api.get(f"/previews/{preview['id']}"))["status"] == "starting":
        time.sleep(0.3)
    if preview["status"] != "running":
        remedy = f"Run `{work.suggest('preview logs ' + preview['id'])}`."
        raise GatecrewError(preview["cause"], remedy, code="preview_ended")
    screen.done(f"The preview is running at {preview['url']}.")
    screen.hint("Get in with:", work.suggest("preview open"))
    return preview


@group.add("open")
def open_preview(work: Work, preview: Which = None) -> Json:
    """Print a link that lets one browser in, within a minute."""
    ticket = work.api.post(f"{_path(work, preview)}/open")
    screen.say(ticket["url"], verbatim=True)  # Alone, so that a script can capture it.
    return ticket


@group.add("logs")
def logs(work: Work, preview: Which = None) -> Json:
    """Show what its set-up and the app have printed."""
    log = work.api.get(f"{_path(work, preview)}/logs")
    screen.say(log["text"].rstrip("\n"), verbatim=True)
    return log


@group.add("stop")
def stop(work: Work, preview: Which = None) -> Json:
    """End it, with its services and their data."""
    ended = work.api.post(f"{_path(work, preview)}/stop")
    screen.done(f"The preview of {ended['commit'][:10]} has ended. {ended['cause']}")
    return ended


@group.add("list")
def list_previews(work: Work) -> list[Json]:
    """List the project's previews, the newest first."""
    items = _previews(work)
    screen.table(
        items,
        {
            "Id": "id",
            "Commit": lambda each: each["commit"][:10],
            "Status": "status",
            "Address or cause": lambda each: each["url"] or each["cause"],
        },
    )
    return items


def _previews(work: Work) -> list[Json]:
    return work.api.items("/previews", project_id=work.project["id"])


def _path(work: Work, wanted: str | None) -> str:
    if not (items := _previews(work)):
        raise NotFound("The project has no preview.", f"Run `{work.suggest('preview start')}`.")
    live = [each for each in items if each["url"]]
    return f"/previews/{(pick(items, wanted, 'preview', 'id') if wanted else (live or items)[0])['id']}"
