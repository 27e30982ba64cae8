"""Doing a task oneself."""

from pathlib import Path
from typing import Annotated

import typer

from gatecrew.errors import InvalidInput
from gatecrew_cli import inputs
from gatecrew_cli.client import linking
from gatecrew_cli.client.api import Json
from gatecrew_cli.client.checkout import Checkout
from gatecrew_cli.client.work import Work, path_of, title_of
from gatecrew_cli.views import screen
from gatecrew_cli.views.overview import show_next


def take(work: Work, key: str) -> Json:
    """Do a task yourself. Its agent stops."""
    task = work.api.post(f"{path_of(work.task(key))}/take")
    screen.done(f"{title_of(task)} is yours.")
    screen.hint("Commit your change in a clone, and run there:", work.suggest(f"task hand-in {task['key']}"))
    return task


def hand_in(
    work: Work,
    key: str,
    patch: Annotated[
        Path | None, typer.Option(help="From `git diff --binary` or `git format-patch`; - reads standard input.")
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="SHA", help="What the patch applies to. Default: the branch's tip.")
    ] = None,
    subject: Annotated[str | None, typer.Option(help="Such as 'fix: round cents'. Default: your commit's.")] = None,
    message: Annotated[str | None, typer.Option("--message", "-m", help="A summary for the reviewer.")] = None,
) -> Json:
    """Hand in this clone's new commits, or a patch. They become one commit, which is checked and reviewed."""
    task, given = work.task(key), {"base": base, "subject": subject, "summary": message}
    if patch:
        content, form = inputs.bytes_in(patch), dict[str, str]()
    elif base:
        raise InvalidInput("--base goes with --patch.", "A clone's base is found from its history.", field="base")
    else:
        content, form = _new_commits(work, Checkout.here())
    form |= {name: value for name, value in given.items() if value}
    task = work.api.call("POST", f"{path_of(task)}/hand-in", data=form, files={"patch": ("change.patch", content)})
    screen.done(f"{title_of(task)} is handed in.")
    show_next(work)
    return task


def _new_commits(work: Work, checkout: Checkout) -> tuple[bytes, dict[str, str]]:
    if not (base := checkout.fork_point(linking.shared_commits(work, checkout, work.iteration()["tip"]))):
        raise linking.unrelated(work)
    if not (patch := checkout.run("diff-tree", "--patch", "--binary", base, "HEAD")):
        raise InvalidInput("No commit here changes anything that the project lacks.", "Commit your change first.")
    if checkout.has_uncommitted_changes():
        screen.say(screen.state("warning", "Your uncommitted changes are not sent."))
    messages = checkout.ask("log", "--no-show-signature", "--reverse", "--no-merges", "--format=%B", f"{base}..HEAD")
    subject, _, rest = messages.partition("\n")
    return patch, {"base": base, "subject": subject, "summary": rest.strip() or subject}
