"""`gatecrew proposal`."""

from typing import Annotated, Literal
from urllib.parse import quote

import typer

from gatecrew.errors import InvalidInput
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json
from gatecrew_cli.client.profile import Bookmarks
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group
from gatecrew_cli.commands.deciding import Version
from gatecrew_cli.views import screen
from gatecrew_cli.views.overview import show_next
from gatecrew_cli.views.proposals import is_leaders, present_proposal

group = Group("proposal")
Which = Annotated[str, typer.Argument(help="An id from `proposal list` or `inbox`.")]


@group.add("list")
def list_proposals(
    work: Work, everything: Annotated[bool, typer.Option("--all", help="Also those that are decided.")] = False
) -> list[Json]:
    """List the project's open proposals, the newest first."""
    items = work.api.items("/proposals", project_id=work.project["id"], status=None if everything else "open")
    screen.table(items, {"Id": "id", "Kind": "kind", "Status": "status", "From": "author", "Title": "title"})
    return items


@group.add("show")
def show(api: Api, proposal: Which) -> Json:
    """Read one: where it came from, or what the leader would change in the plan."""
    present_proposal(api, found := _named(api, proposal))
    acceptable = found["status"] != "accepted"
    if is_leaders(found):
        acceptable = bool(found["diff"]) and found["status"] in ("open", "dismissed")
    if verbs := [verb for verb, can in (("accept", acceptable), ("dismiss", found["status"] == "open")) if can]:
        screen.hint("\nDecide with:", *(f"gatecrew proposal {verb} {found['id']}" for verb in verbs))
    return found


@group.add("accept")
def accept(
    api: Api,
    proposal: Which,
    title: Annotated[str | None, typer.Option(help="Your own title, in place of the proposal's.")] = None,
    message: Annotated[
        str | None, typer.Option("--message", "-m", help="Your own wording, in place of its text.")
    ] = None,
    file: inputs.TextFile = None,
    track: Annotated[
        Literal["full", "short"] | None,
        typer.Option(
            help="Of a new iteration; short waives stages 0 to 3 in your name. Default: full for an issue, else short."
        ),
    ] = None,
    role: Annotated[
        str | None, typer.Option(help="Of a new task. Default: the one that did most of the coding.")
    ] = None,
    version: Version = None,
) -> Json:
    """Do what the leader proposes; or make it a task of its iteration, or start an iteration for it.

    It accepts what `proposal show` last showed you, and is refused if that has changed since.
    """
    found, text = _named(api, proposal), inputs.given_text(message, file)
    read = _version_read(api, found) if version is None else version
    accepted = api.post(
        f"/proposals/{found['id']}/accept", version=read, title=title, text=text, track=track, role=role
    )
    task = api.get(f"/tasks/{accepted['task_id']}") if accepted["task_id"] else None
    iteration_id = task["iteration_id"] if task else accepted["started_id"] or accepted["iteration_id"]
    iteration = api.get(f"/iterations/{iteration_id}")
    if accepted["diff"]:
        screen.done(f"Done in your name: {accepted['title']}")
    elif task:
        screen.done(f"It is task {task['key']} of iteration {iteration['number']}.")
    elif iteration["track"] == "short":
        screen.done(
            f"Iteration {iteration['number']} has started on the short track: stages 0 to 3 are waived in your name."
        )
    else:
        screen.done(f"Iteration {iteration['number']} has started.")
    show_next(Work.on(api, iteration))
    return accepted


@group.add("dismiss")
def dismiss(api: Api, proposal: Which) -> Json:
    """Take it out of the inbox. It can still be accepted later."""
    dismissed = api.post(f"{_path(proposal)}/dismiss")
    screen.done(f"Dismissed: {dismissed['title']}")
    return dismissed


def _path(proposal_id: str) -> str:
    return f"/proposals/{quote(proposal_id, safe='')}"


def _named(api: Api, proposal_id: str) -> Json:
    return api.get(_path(proposal_id))


def _version_read(api: Api, proposal: Json) -> int:
    if read := Bookmarks.of(api).recall(proposal["id"]):
        return int(read)
    if not inputs.can_ask():
        remedy = f"Read it with `gatecrew proposal show {proposal['id']}`, or name what you read with --version."
        raise InvalidInput("The proposal has not been shown to you.", remedy, code="unread")
    present_proposal(api, proposal)
    typer.confirm("\nAccept it?", abort=True)
    return int(proposal["version"])
