"""Decisions at a gate. Each names the version or commit that the person read, never whatever is latest."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from gatecrew.errors import Conflict, InvalidInput
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json, pick
from gatecrew_cli.client.next_steps import task_state
from gatecrew_cli.client.work import INTEGRATION_TEST, Work, is_task, path_of, target_of, title_of
from gatecrew_cli.command import StageNumber, Target, command
from gatecrew_cli.commands.beginning import NoStart
from gatecrew_cli.views import review, screen
from gatecrew_cli.views.overview import show_next
from gatecrew_cli.views.patches import lines_of

Version = Annotated[int | None, typer.Option(metavar="N", help="The version that you read. Default: the last shown.")]
Commit = Annotated[str | None, typer.Option(metavar="SHA", help="The commit that you read. Default: the last shown.")]
Message = Annotated[str | None, typer.Option("--message", "-m", help="Your comment.")]
Pairs = list[tuple[str, str]] | None
_SHORTEST_COMMIT = 7


@command
def approve(
    work: Work,
    target: Target = None,
    message: Message = None,
    version: Version = None,
    commit: Commit = None,
    no_start: NoStart = False,
    waive: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="Pass stage 6 though this requirement is unproven.")
    ] = None,
) -> Json:
    """It approves what `show` or `diff` last showed you, and is refused if that has changed since.

    Approving a stage starts the next. Approving a task sends it to the merge queue.
    """
    subject = work.subject(target)
    read = _what_was_read(work, subject, version, commit, "Approve")
    approved = send_approval(work, subject, read, message, start_next=not no_start, waive=waive or ())
    show_next(work)
    return approved


@command
def reject(
    work: Work,
    target: Target = None,
    message: Message = None,
    file: inputs.TextFile = None,
    line: Annotated[
        Pairs, typer.Option(metavar="PATH:LINE TEXT", help="Comment on a task's line; PATH:-LINE for a removed one.")
    ] = None,
    quote: Annotated[Pairs, typer.Option(metavar="PASSAGE TEXT", help="Comment on a document's passage.")] = None,
    role: Annotated[str | None, typer.Option(help="From stage 5 on: who gets the resulting tasks.")] = None,
    version: Version = None,
    commit: Commit = None,
) -> Json:
    """A task is reworked, and so is a document up to stage 4. From stage 5 on, the comment becomes tasks."""
    subject, comment = work.subject(target), inputs.given_text(message, file)
    if not (comment or line or quote):
        raise InvalidInput("Nobody would know what to change.", "Add -m, --line or --quote.", field="comment")
    if role if is_task(subject) else line:
        raise InvalidInput("--line is for a task, and --role for a stage.", "Check what you named.")
    read = _what_was_read(work, subject, version, commit, "Send back")
    remarks = [{"quote": passage, "text": text} for passage, text in quote or ()]
    remarks += _line_remarks(work, subject, read, line) if line else []
    sent = send_back(work, subject, read, comment, remarks, role)
    show_next(work)
    return sent


@command
def recheck(work: Work, stage: StageNumber = None) -> Json:
    """From stage 5 on, when they were red or are outdated. A new report follows."""
    subject = work.api.post(f"{path_of(work.stage(stage))}/recheck")
    screen.done(f"{title_of(subject)} is being checked again.")
    show_next(work)
    return subject


def present(work: Work, subject: Json) -> str:
    """Shows all that is to be decided, and returns its version or commit."""
    if is_task(subject):
        return str(review.show_changes(work, subject, review.latest_revision(work, subject))["commit"])
    return str(review.show_document(work, subject, work.document(subject))["version"])


def send_approval(
    work: Work, subject: Json, read: str, comment: str | None = None, *, start_next: bool, waive: Sequence[str] = ()
) -> Json:
    path = path_of(subject)
    if is_task(subject):
        approved = work.api.post(f"{path}/review", verdict="approve", commit=read, comment=comment)
    else:
        start_next = start_next and work.iteration()["status"] == "open"
        waived = _waivers(work, waive) if subject["number"] == INTEGRATION_TEST else None
        approved = work.api.post(
            f"{path}/approve", version=int(read), comment=comment, start_next=start_next, waive=waived
        )
    screen.done(f"{title_of(subject)} is approved at {_named(subject, read)}.")
    return approved


def _waivers(work: Work, named: Sequence[str]) -> list[str]:
    """The server refuses the approval if any other is unproven."""
    given = [key.upper() for key in named]
    unproven = [each for each in work.items("/requirements") if each["status"] == "unproven"]
    if not (left := [each for each in unproven if each["key"] not in given]):
        return given
    if not inputs.can_ask():
        options = " ".join(f"--waive {each['key']}" for each in unproven)
        message = f"No passing test proves {', '.join(each['key'] for each in left)}."
        raise Conflict(message, f"Reject the stage and ask for tests, or add {options}.", code="unproven")
    for each in left:
        screen.say(screen.state("unproven", f"{each['key']} {each['title']}: no passing test proves it"))
    return [each["key"] for each in unproven] if typer.confirm("Waive them, on record in your name?") else given


def send_back(
    work: Work,
    subject: Json,
    read: str,
    comment: str | None,
    remarks: list[Json] | None = None,
    role: str | None = None,
) -> Json:
    path, said = path_of(subject), {"comment": comment, "remarks": remarks}
    if is_task(subject):
        sent = work.api.post(f"{path}/review", verdict="request_changes", commit=read, **said)
    else:
        sent = work.api.post(f"{path}/reject", version=int(read), role=role, **said)
    screen.done(f"{title_of(subject)} was sent back.")
    return sent


def _what_was_read(work: Work, subject: Json, version: int | None, commit: str | None, verb: str) -> str:
    require_open(work, subject, "approve")
    option, named, misplaced = ("--commit", commit, version) if is_task(subject) else ("--version", version, commit)
    if misplaced is not None:
        raise InvalidInput("A task is named by --commit, and a document by --version.", f"Give {option}.")
    if commit and len(commit) >= _SHORTEST_COMMIT and subject["commit"].startswith(commit):
        return str(subject["commit"])
    if read := work.bookmarks.recall(subject["id"]) if named is None else str(named):
        return read
    reading = work.suggest(f"{'diff' if is_task(subject) else 'show'} {target_of(subject)}")
    if not inputs.can_ask():
        message = f"{title_of(subject)} has not been shown to you."
        raise InvalidInput(message, f"Read it with `{reading}`, or name what you read with {option}.", code="unread")
    read = present(work, subject)
    typer.confirm(f"\n{verb} {_named(subject, read)}?", abort=True)
    return read


def require_open(work: Work, subject: Json, action: str) -> None:
    """Spares the person reading or typing for something that the server would refuse."""
    if action not in subject["actions"]:
        status = task_state(subject) if is_task(subject) else subject["status"]
        state = f"{title_of(subject)} is not open to that: it is {status.replace('_', ' ')}."
        raise Conflict(state, f"`{work.suggest('status')}` shows what waits for you.")


def _named(subject: Json, read: str) -> str:
    return f"commit {read[:12]}" if is_task(subject) else f"version {read}"


def _line_remarks(work: Work, task: Json, commit: str, pairs: list[tuple[str, str]]) -> list[Json]:
    revision = pick(work.revisions(task), commit, "commit", "commit")
    files, remarks = work.api.get(f"/revisions/{revision['id']}/diff")["files"], []
    for place, text in pairs:
        if not (found := re.fullmatch(r"(?:\./)?(.+):(-?)(\d+)", place)):
            raise InvalidInput(f"{place} names no line.", 'Write it like --line app.py:12 "Your comment".')
        file, side, number = pick(files, found[1], "changed file", "path"), "old" if found[2] else "new", int(found[3])
        quote = next((line.text[1:] for line in lines_of(file["patch"]) if getattr(line, side) == number), None)
        if quote is None and not file["truncated"]:
            raise InvalidInput(f"{place} is not in the diff.", "Use a line that the diff shows, or comment with -m.")
        remarks.append(
            {"path": file["path"], "line": number, "side": side, "quote": (quote or "")[:2000], "text": text}
        )
    return remarks
