"""From a sentence in the person's own repository to a branch in it."""

from dataclasses import replace
from typing import Annotated

import typer

from gatecrew.errors import Conflict, GatecrewError, InvalidInput, NotFound
from gatecrew_cli import inputs
from gatecrew_cli.client import linking
from gatecrew_cli.client.api import Api, Json, Refused
from gatecrew_cli.client.checkout import Checkout
from gatecrew_cli.client.cloning import fetch_into
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import IterationNumber, command, work_on
from gatecrew_cli.commands.beginning import CheckCommand, SetupCommand, already_made, start_stage
from gatecrew_cli.commands.environment import adopt_proposal
from gatecrew_cli.commands.reviewing import walk_through
from gatecrew_cli.commands.upstream import Discard
from gatecrew_cli.views import screen
from gatecrew_cli.views.overview import show_next

LinkedProject = Annotated[
    str | None, typer.Option("--project", "-p", metavar="NAME", help="A name or id. Default: this repository's.")
]


@command
def change(
    api: Api,
    sentence: inputs.BriefText = None,
    file: inputs.TextFile = None,
    check: CheckCommand = None,
    setup: SetupCommand = None,
    accept_checks: Annotated[
        bool, typer.Option("--accept-checks", help="Approve the proposed checks that you were shown.")
    ] = False,
    discard: Discard = False,
    project: LinkedProject = None,
) -> Json:
    """It sends the checked-out branch's commits and starts the short track on them, in this repository's project,
    which is created the first time. A terminal then leads you through the plan, the diff and the gates.

    Nothing is written to the repository.
    """
    checkout = Checkout.here()
    branch, brief = checkout.sendable_branch(), inputs.brief_from(sentence, file)
    if name := project or linking.linked_project(api, checkout):
        work = _update(work_on(api, name), checkout, branch, discard=discard, named=bool(project))
    else:
        work = _create(api, checkout, branch, brief)
    linking.link(work, checkout)
    commit, uncommitted = checkout.commit_of("HEAD"), checkout.has_uncommitted_changes()
    screen.done(f"{work.project['name']} has {branch} at {commit[:12]}.")
    if uncommitted:
        screen.say(screen.state("warning", "Your uncommitted changes are not sent."))

    if check is not None or setup is not None:
        api.patch(work.path, check_command=check, setup_command=setup)
    elif not work.project["checks"]:
        adopt_proposal(work, accepted=accept_checks, option="--accept-checks", required=True)
    if linking.awaits_checks(work.project):
        iteration = api.patch(f"/iterations/{work.iteration_id}", brief=brief)
    else:
        iteration = api.post("/iterations", project_id=work.project["id"], brief=brief, track="short")
    work = replace(work, iteration_id=iteration["id"], options="")
    screen.done(f"Iteration {iteration['number']} takes the short track: stages 0 to 3 are waived in your name.")
    with already_made(f"Iteration {iteration['number']} exists: go on with `gatecrew review` or `gatecrew start`."):
        start_stage(work)
    if inputs.can_ask():
        walk_through(work)
    return {"project": api.get(work.path), "iteration": iteration, "uncommitted": uncommitted, "next": show_next(work)}


@command
def fetch(
    api: Api,
    branch: Annotated[str | None, typer.Option("--branch", "-b", help="The new branch. Default: gatecrew/N.")] = None,
    project: LinkedProject = None,
    iteration: IterationNumber = None,
) -> Json:
    """It adds a branch with what has landed so far. Your files and the branches that you have stay as they are."""
    checkout = Checkout.here()
    work = work_on(api, project or linking.linked_project(api, checkout), iteration)
    result = work.iteration()
    if (tip := result["tip"]) == result["base"]:
        message = f"Nothing has landed in iteration {result['number']} of {work.project['name']} yet."
        raise NotFound(message, "`gatecrew status` shows what waits for you.", code="nothing_landed")
    fetch_into(work, checkout, result["branch"])
    if not checkout.fork_point([tip]):
        raise linking.unrelated(work)
    names = [branch] if branch else [f"gatecrew/{result['number']}", f"gatecrew/{result['number']}-{tip[:8]}"]
    if not (name := next((each for each in names if checkout.commit_of(f"refs/heads/{each}") in ("", tip)), None)):
        raise Conflict(f"The branch {names[-1]} has other commits.", "Name a new one with --branch.", code="exists")
    if not checkout.commit_of(f"refs/heads/{name}"):
        checkout.add_branch(name, tip)
    screen.done(f"The branch {name} has iteration {result['number']} of {work.project['name']}:")
    screen.say(checkout.ask("log", "--no-show-signature", "--format=  %h %s", f"{result['base']}..{tip}"))
    fetched = {"branch": name, "commit": tip, "iteration": result}
    if result["status"] == "merged":
        screen.hint("\nIts pull request was merged, so take it from the forge:", "git pull")
        return fetched
    if result["status"] != "delivered":
        screen.say(screen.state("warning", "It has not been delivered: these are the tasks approved so far."))
    screen.hint("\nTo take it:", f"git merge {name}")
    return fetched


def _create(api: Api, checkout: Checkout, branch: str, brief: str) -> Work:
    project = api.post("/projects", name=linking.free_name(api, checkout), brief=brief, branch=branch, track="short")
    work = work_on(api, project["id"])
    try:
        linking.send_branch(work, checkout, branch, [])
    except (GatecrewError, KeyboardInterrupt):
        api.delete(work.path, confirm=project["name"])
        raise
    screen.done(f"Created project {project['name']} for this repository.")
    return work


def _update(work: Work, checkout: Checkout, branch: str, *, discard: bool, named: bool) -> Work:
    known = linking.shared_commits(work, checkout, work.project["head"])
    if named and not checkout.fork_point(known):
        raise linking.unrelated(work)
    linking.require_movable(work, checkout, branch)
    try:
        linking.send_branch(work, checkout, branch, known, discard=discard)
    except Refused as error:
        if error.code != "delivery_not_upstream":
            raise
    # The project stays at its latest delivery for as long as the branch lacks that.
    if work.api.get(work.path)["head"] != checkout.commit_of("HEAD"):
        cause = f"{branch} lacks the latest delivery."
        if not inputs.can_ask():
            remedy = "Merge it (`gatecrew fetch`), or start without it by adding --discard; its tag and package stay."
            raise InvalidInput(cause, remedy, code="delivery_not_upstream")
        typer.confirm(f"{cause} Start without it? `gatecrew fetch --iteration N` still brings it.", abort=True)
        linking.send_branch(work, checkout, branch, known, discard=True)
    return work
