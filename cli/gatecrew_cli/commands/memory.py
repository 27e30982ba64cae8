"""Catching up: the news, the leader's briefing and the noticeboard."""

import time
from typing import Annotated, Literal

import typer

from gatecrew.errors import Conflict
from gatecrew_cli.client.api import Json
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import command
from gatecrew_cli.views import screen
from gatecrew_cli.views.overview import show_next

_MILESTONES = {"planned": "Plan approved", "halfway": "Halfway", "delivered": "Delivered", "asked": "On request"}
_POLL_SECONDS = 0.3


@command
def news(work: Work, keep: Annotated[bool, typer.Option("--keep", help="Do not mark it as seen.")] = False) -> Json:
    """It covers the whole project, and leaves out what you did yourself."""
    found = work.api.get("/news", project_id=work.project["id"])
    screen.say(f"Since {screen.moment(found['since']) or 'the project began'}", style="bold")
    columns: dict[str, screen.Cell] = {
        "What": lambda item: item["type"].replace(".", " ").replace("_", " "),
        "Times": "count",
        "Latest": "names",
    }
    screen.table(found["items"], columns, empty="Nothing is new.")
    if found["incomplete"]:
        screen.say("Only the latest events are counted.", style="dim")
    if any(item["type"] == "briefing.written" for item in found["items"]):
        for latest in [each for each in work.items("/briefings") if each["status"] == "done"][:1]:
            _show_briefing(latest)
    if not keep:
        work.api.post("/news/seen", project_id=work.project["id"], until=found["until"])
    show_next(work)
    return found


@command
def briefing(
    work: Work,
    new: Annotated[bool, typer.Option("--new", help="Ask for one now, and wait for it. One model call.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="Also the earlier ones.")] = False,
) -> list[Json]:
    if new:
        _wait_for(work, work.api.post("/briefings", iteration_id=work.iteration_id))
    found = work.items("/briefings")[: None if everything else 1]
    for each in reversed(found):
        _show_briefing(each)
    if not found:
        screen.hint("There is none yet. Ask for one:", work.suggest("briefing --new"))
    return found


@command
def posts(work: Work) -> list[Json]:
    found = work.items("/posts")[::-1]
    for each in found:
        kind = screen.state("warning" if each["kind"] == "blocker" else each["kind"], each["kind"])
        by = screen.joined([each["author"], each["role"], screen.moment(each["created_at"])])
        screen.say(kind, (f"  {by}", "dim"))
        screen.quote(each["text"])
    if not found:
        screen.say("Nothing has been posted in this iteration.", style="dim")
    return found


@command
def post(work: Work, text: str, kind: Literal["finding", "decision", "blocker"] = "finding") -> Json:
    """Agents at work read it before their next step, and later ones at their start."""
    posted = work.api.post("/posts", iteration_id=work.iteration_id, kind=kind, text=text)
    screen.done("Posted.")
    return posted


def _wait_for(work: Work, ordered: Json) -> None:
    screen.say("The leader is writing…", style="dim")
    while ordered["status"] == "pending":
        time.sleep(_POLL_SECONDS)
        ordered = next(each for each in work.items("/briefings") if each["id"] == ordered["id"])
    if ordered["status"] == "failed":
        raise Conflict(f"No briefing was written. {ordered['error']}", "Ask again once that is put right.")


def _show_briefing(shown: Json) -> None:
    screen.heading(screen.joined([_MILESTONES[shown["milestone"]], screen.moment(shown["created_at"]), shown["model"]]))
    if shown["status"] == "done":
        screen.quote(shown["text"])
    else:
        screen.say(screen.state(shown["status"]), f"  {shown['error'] or ''}")
