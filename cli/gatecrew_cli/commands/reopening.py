"""Changing a document that was approved."""

from typing import Annotated

import typer

from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json
from gatecrew_cli.client.work import Work, path_of, title_of
from gatecrew_cli.command import Yes, command
from gatecrew_cli.views import screen
from gatecrew_cli.views.cards import show_changes
from gatecrew_cli.views.overview import show_next


@command
def reopen(
    work: Work,
    stage: Annotated[str, typer.Argument(help="The number of an approved stage, 0 to 4.")],
    message: Annotated[str | None, typer.Option("--message", "-m", help="What the leader is to change.")] = None,
    file: inputs.TextFile = None,
    yes: Yes = False,
) -> Json:
    """Without a message it is back in review, for you to edit. Tasks keep their commits and approvals."""
    subject, comment = work.stage(stage), inputs.given_text(message, file)
    inputs.confirm(f"Reopen {title_of(subject)}? Agents stop, and the later gates have to be passed again.", yes)
    reopened = work.api.post(f"{path_of(subject)}/reopen", comment=comment or "")
    screen.done(f"{title_of(subject)} is open again.")
    if comment:
        show_next(work)
    else:
        screen.hint("Change it:", work.suggest(f"edit {subject['number']}"))
    return reopened


@command
def changes(work: Work) -> Json:
    impact = work.api.get("/changes", iteration_id=work.iteration_id)
    show_changes(impact["requirements"])
    if not impact["requirements"]:
        screen.say("No requirement differs from what the tasks were planned for.", style="dim")
    if impact["stages"]:
        screen.say(f"\nGates to pass again: {', '.join(map(str, impact['stages']))}")
    return impact
