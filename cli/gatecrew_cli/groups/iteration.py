"""`gatecrew iteration`."""

from dataclasses import replace

from gatecrew.text import one_line
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group, Yes
from gatecrew_cli.commands.beginning import Attachments, NoStart, Short, begin
from gatecrew_cli.views import screen
from gatecrew_cli.views.overview import show_next

group = Group("iteration")


@group.add("list")
def list_iterations(work: Work) -> list[Json]:
    """List the project's iterations."""
    items = work.api.items("/iterations", project_id=work.project["id"])
    screen.table(
        items,
        {
            "#": "number",
            "Status": "status",
            "Track": "track",
            "Branch": "branch",
            "Brief": lambda each: one_line(each["brief"], 60),
        },
    )
    return items


@group.add("new")
def new(
    work: Work,
    brief: inputs.BriefText = None,
    file: inputs.TextFile = None,
    attach: Attachments = None,
    short: Short = False,
    no_start: NoStart = False,
) -> Json:
    """Ask for something more, on a branch of its own."""
    text, track = inputs.brief_from(brief, file), "short" if short else None
    iteration = work.api.post("/iterations", project_id=work.project["id"], brief=text, track=track)
    begin(replace(work, iteration_id=iteration["id"]), f"iteration {iteration['number']}", attach, no_start=no_start)
    return iteration


@group.add("brief")
def reword(work: Work, brief: inputs.BriefText = None, file: inputs.TextFile = None) -> Json:
    """Show the brief, or reword it before the first gate."""
    if brief is None and not file:
        screen.say((iteration := work.iteration())["brief"])
        return iteration
    iteration = work.api.patch(f"/iterations/{work.iteration_id}", brief=inputs.brief_from(brief, file))
    screen.done("The brief is changed.")
    return iteration


@group.add("shorten")
def shorten(work: Work) -> Json:
    """Take the short track, before the first gate."""
    iteration = work.api.post(f"/iterations/{work.iteration_id}/shorten")
    screen.done("Stages 0 to 3 are waived in your name.")
    show_next(work)
    return iteration


@group.add("pause")
def pause(work: Work) -> Json:
    """Stop every agent and the merge queue for now."""
    return _act(work, "pause")


@group.add("resume")
def resume(work: Work) -> Json:
    """Go on from where it was paused."""
    return _act(work, "resume")


@group.add("abandon")
def abandon(work: Work, yes: Yes = False) -> Json:
    """End it for good. Its documents and branch stay."""
    inputs.confirm(f"Abandon iteration {work.iteration()['number']} of {work.project['name']} for good?", yes)
    return _act(work, "abandon")


def _act(work: Work, action: str) -> Json:
    iteration = work.api.post(f"/iterations/{work.iteration_id}/{action}")
    screen.done(f"Iteration {iteration['number']} of {work.project['name']} is {iteration['status']}.")
    return iteration
