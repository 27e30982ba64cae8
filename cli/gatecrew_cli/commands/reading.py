"""Reading documents, diffs and agents' steps."""

from typing import Annotated

import typer

from gatecrew.errors import InvalidInput, NotFound
from gatecrew.text import clip, one_line
from gatecrew_cli.client.api import Json, pick
from gatecrew_cli.client.work import Work, is_task, target_of, title_of
from gatecrew_cli.command import Target, command
from gatecrew_cli.views import overview, review, screen

Number = Annotated[
    int | None,
    typer.Option("--version", "--revision", metavar="N", help="A document's version, or a task's revision."),
]


@command
def show(work: Work, target: Target = None, number: Number = None) -> Json:
    """A document comes with its findings; a task with its criteria, summary, flags, checks and the leader's advice."""
    subject = work.subject(target)
    if not is_task(subject):
        if number is None and ((red_base := work.red_base(subject)) or subject["status"] == "waived"):
            shown = review.show_stopped_stage(subject, red_base)
            overview.show_next(work)
            return shown
        shown = review.show_document(work, subject, work.document(subject, number))
    elif (shown := review.show_task(work, subject, _revision(work, subject, number)))["revision"]:
        screen.hint("\nRead its changes:", work.suggest(f"diff {subject['key']}"))
    _offer_decision(work, subject)
    return shown


@command
def diff(
    work: Work,
    target: Target = None,
    number: Number = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="N|review", help="Compare with that version or revision, or with the last one reviewed."),
    ] = None,
) -> Json:
    """By default a task's whole commit, or a document against the earlier version that you read."""
    subject = work.subject(target)
    if since and since != "review" and not since.isdecimal():
        raise InvalidInput(f"--since cannot be {since}.", "Give a number, or `review`.", field="since")
    if is_task(subject):
        earlier = None
        if since == "review":
            reviewed = _last_review(work, subject)["commit"]
            earlier = pick(work.revisions(subject), reviewed, "revision", "commit")
        elif since:
            earlier = _revision(work, subject, int(since))
        shown = review.show_changes(work, subject, _revision(work, subject, number), earlier)
    else:
        document = work.document(subject, number)
        if document["version"] == 1 and not since:
            remedy = f"Read it with `{work.suggest(f'show {target_of(subject)}')}`."
            raise NotFound("That is the document's first version.", remedy)
        # This counts as reading the version, so it must leave out no change since the one that was read.
        unread = min(int(work.bookmarks.recall(subject["id"]) or document["version"]), document["version"] - 1)
        base = _last_review(work, subject)["version"] if since == "review" else int(since or unread)
        shown = review.show_document(work, subject, document, work.document(subject, base))
    _offer_decision(work, subject)
    return shown


@command
def steps(
    work: Work,
    target: Target = None,
    full: Annotated[bool, typer.Option("--full", help="Do not shorten arguments and results.")] = False,
) -> list[Json]:
    subject = work.subject(target)
    jobs = work.items("/jobs", **{"task_id" if is_task(subject) else "stage_id": subject["id"]})
    screen.say((title_of(subject), "bold"), "" if jobs else "\nNo agent has worked on it yet.")
    for job in jobs:
        job["steps"] = [] if job["steps_expired"] else work.api.items(f"/jobs/{job['id']}/steps")
        models = dict.fromkeys(attempt["model"] for attempt in job["attempts"])
        facts = screen.joined(
            [job["kind"], job["kind"] == "call" and job["role"], screen.moment(job["created_at"]), *models]
        )
        screen.say("\n", (f"── {facts}  ", "bold blue"), screen.state(job["status"]))
        if job["steps_expired"]:
            screen.say("Its steps have expired.", style="dim")
        for step in job["steps"]:
            _show_step(step, full)
        if job["error"]:
            screen.say(job["error"], style="red")
    overview.label_demo(work)
    return jobs


def _show_step(step: Json, full: bool) -> None:
    if step["text"]:
        screen.say(step["text"])
    for call in step["calls"]:
        screen.say(f"→ {call['name']} {call['arguments'] if full else one_line(call['arguments'], 160)}", style="cyan")
        screen.say(
            (call["result"] if full else clip(call["result"], 600)).rstrip(), style="red" if call["failed"] else "dim"
        )
    if step["note"]:
        screen.say(screen.state("warning", step["note"]))


def _revision(work: Work, task: Json, number: int | None) -> Json | None:
    if number is None:
        return review.latest_revision(work, task)
    return pick(work.revisions(task), number, "revision", "number")


def _last_review(work: Work, subject: Json) -> Json:
    if not (decisions := work.decisions(subject)):
        raise NotFound(f"{title_of(subject)} has not been reviewed yet.", "Leave --since out.")
    return decisions[-1]


def _offer_decision(work: Work, subject: Json) -> None:
    if work.project["role"] == "viewer":
        return
    if "approve" in subject["actions"]:
        target = target_of(subject)
        screen.hint("\nDecide:", work.suggest(f"approve {target}"), work.suggest(f'reject {target} -m "…"'))
    elif is_task(subject) and subject["status"] == "failed" and not subject["assignee"]:
        screen.hint("\nDecide:", *(work.suggest(f"task {verb} {subject['key']}") for verb in ("retry", "cancel")))
