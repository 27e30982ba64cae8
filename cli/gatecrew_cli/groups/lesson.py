"""`gatecrew lesson`."""

from typing import Annotated

import typer

from gatecrew_cli.client.api import Json, pick
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group
from gatecrew_cli.views import screen

group = Group("lesson")
Which = Annotated[str, typer.Argument(metavar="ID", help="From `lesson list`.")]
_ALWAYS = "Give it to every agent, whatever its task is about."


@group.add("list")
def list_lessons(
    work: Work, everything: Annotated[bool, typer.Option("--all", help="Also those that are retired.")] = False
) -> list[Json]:
    """List the project's lessons. Agents are told only the accepted ones."""
    items = [each for each in _lessons(work) if everything or each["status"] != "retired"]
    screen.table(items, {"Id": "id", "Status": "status", "Always": "always", "From": "author", "Lesson": "text"})
    return items


@group.add("add")
def add(work: Work, text: str, always: Annotated[bool, typer.Option("--always", help=_ALWAYS)] = False) -> Json:
    """Write one yourself. It counts at once."""
    return _told(work.api.post("/lessons", project_id=work.project["id"], text=text, always=always))


@group.add("accept")
def accept(work: Work, lesson: Which) -> Json:
    """Let a proposed or retired lesson reach later prompts."""
    return _change(work, lesson, status="accepted")


@group.add("edit")
def edit(
    work: Work,
    lesson: Which,
    text: Annotated[str | None, typer.Argument(help="The new wording.")] = None,
    always: Annotated[bool | None, typer.Option("--always/--when-relevant", help=_ALWAYS)] = None,
) -> Json:
    """Reword it, or change whom it reaches."""
    return _change(work, lesson, text=text, always=always)


@group.add("retire")
def retire(work: Work, lesson: Which) -> Json:
    """Keep it out of later prompts."""
    return _change(work, lesson, status="retired")


def _lessons(work: Work) -> list[Json]:
    return work.api.items("/lessons", project_id=work.project["id"])


def _change(work: Work, lesson: str, **change: object) -> Json:
    return _told(work.api.patch(f"/lessons/{pick(_lessons(work), lesson, 'lesson', 'id')['id']}", **change))


def _told(lesson: Json) -> Json:
    screen.say(screen.state(lesson["status"]), f"  {lesson['text']}")
    return lesson
