"""Sending an iteration to the forge."""

import time
from typing import Annotated

import typer

from gatecrew.errors import Conflict, GatecrewError, InvalidInput
from gatecrew_cli.client.api import Json, pick
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import command
from gatecrew_cli.views import screen
from gatecrew_cli.views.pulls import show_ci, show_pull


@command
def pull_request(
    work: Work,
    status: Annotated[bool, typer.Option("--status", help="Only show its state and outside CI's results.")] = False,
    once: Annotated[bool, typer.Option("--once", help="Do not push what is approved later.")] = False,
    stop: Annotated[bool, typer.Option("--stop", help="Send no more, and clear a failure to send.")] = False,
) -> Json:
    """It pushes what has landed, opens or updates the iteration's one pull request, and prints its URL."""
    if status + once + stop > 1:
        raise InvalidInput("--status, --once and --stop exclude each other.", "Give one of them.")
    if status:
        return _show(work)
    if stop:
        work.api.post("/pull-requests/stop", iteration_id=work.iteration_id)
        screen.hint("Nothing more is sent until you ask again.", work.suggest("pull-request"))
        return {"pull_request": work.pull_request()}
    pull = work.api.post("/pull-requests", iteration_id=work.iteration_id, follows=not once)
    while pull["wanted"] and not pull["error"]:
        time.sleep(0.3)
        pull = pick(work.items("/pull-requests"), pull["id"], "pull request", "id")
    if pull["error"] and pull["retry_at"]:
        remedy = f"The server tries again at {screen.moment(pull['retry_at'])}."
        raise GatecrewError(pull["error"], remedy, code="pull_delayed")
    if pull["error"] and pull["state"] == "open":
        remedy = f"Then run `{work.suggest('pull-request')}` again, or give up with --stop."
        raise GatecrewError(pull["error"], remedy, code="pull_failed")
    if pull["state"] != "open" or not pull["url"]:
        cause = f"{pull['url']} is {pull['state']}" if pull["url"] else "It was called off"
        raise Conflict(f"{cause}, so nothing was sent.", f"See `{work.suggest('status')}`.", code="pull_ended")
    screen.say(pull["url"], verbatim=True)  # Alone, so that a script can capture it.
    return pull


def _show(work: Work) -> Json:
    pull, tip = work.pull_request(), work.iteration()["tip"]
    if not pull:
        screen.hint("No pull request has been sent.", work.suggest("pull-request"))
    else:
        show_pull(pull)
        if pull["state"] == "open" and not pull["wanted"] and pull["pushed"] != tip:
            screen.hint("It lacks the branch's latest commit.", work.suggest("pull-request"))
    show_ci(ci := work.outside_ci(pull["pushed"] if pull else None))
    return {"pull_request": pull, "ci": ci}
