"""`gatecrew chat`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from gatecrew.errors import InvalidInput
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json
from gatecrew_cli.client.chatting import Chat, chats_in, is_id
from gatecrew_cli.client.profile import Bookmarks
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group, IterationNumber, ProjectName, Yes, work_on
from gatecrew_cli.conversation import answered, converse, replay
from gatecrew_cli.views import screen
from gatecrew_cli.views.overview import show_next


class SayByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = args and args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["say", *args])


group = Group("chat")
group.info.cls = SayByDefault
Which = Annotated[str, typer.Argument(help="A chat's id or title.")]
Outside = Annotated[bool, typer.Option("--outside", help="A chat that belongs to no project.")]


@group.add("say")
def say(
    api: Api,
    message: Annotated[
        str | None, typer.Argument(help="- reads standard input. Without one, talk until Ctrl-D.")
    ] = None,
    chat: Annotated[str | None, typer.Option("--chat", "-c", help="Go on with this chat. Default: a new one.")] = None,
    path: Annotated[list[str] | None, typer.Option(help="Attach this file of the repository.")] = None,
    attach: Annotated[list[Path] | None, typer.Option(exists=True, dir_okay=False, help="Upload this file.")] = None,
    outside: Outside = False,
    project: ProjectName = None,
    iteration: IterationNumber = None,
) -> Json | None:
    """Send a message, or talk. The word `say` can be left out."""
    talk = _chat(api, chat, project, outside, iteration)
    if message is None and inputs.can_ask():
        converse(talk, path or [], attach or [])
        return None
    if not (text := inputs.given_text("-" if message is None and not sys.stdin.isatty() else message, None)):
        raise InvalidInput("There is no message.", "Give it as text, or on standard input.", field="text")
    talk.send(text, path or [], attach or [])
    return answered(talk)


@group.add("list")
def list_chats(api: Api, outside: Outside = False, project: ProjectName = None) -> list[Json]:
    """List your chats in the project, the newest first."""
    screen.table(
        items := chats_in(api, _work(api, project, outside)), {"Id": "id", "Begun": "created_at", "Title": "title"}
    )
    return items


@group.add("show")
def show(api: Api, chat: Which, outside: Outside = False, project: ProjectName = None) -> list[Json]:
    """Read a chat."""
    return replay(_chat(api, chat, project, outside))


@group.add("resend")
def resend(api: Api, chat: Which, outside: Outside = False, project: ProjectName = None) -> Json:
    """Have the last message answered afresh."""
    api.post(f"{(talk := _chat(api, chat, project, outside)).path}/resend")
    return answered(talk)


@group.add("stop")
def stop(api: Api, chat: Which, outside: Outside = False, project: ProjectName = None) -> Json:
    """Stop the reply that is being written."""
    turn = api.post(f"{_chat(api, chat, project, outside).path}/stop")
    screen.done("Stopped." if turn["status"] == "stopped" else "It had ended already.")
    return turn


@group.add("rename")
def rename(api: Api, chat: Which, title: str, outside: Outside = False, project: ProjectName = None) -> Json:
    """Give it another title."""
    renamed = api.patch(_chat(api, chat, project, outside).path, title=title)
    screen.done(f"It is now {renamed['title']}.")
    return renamed


@group.add("delete")
def delete(api: Api, chat: Which, outside: Outside = False, project: ProjectName = None, yes: Yes = False) -> Json:
    """Delete it, with its uploads."""
    found = api.get(path := _chat(api, chat, project, outside).path)
    inputs.confirm(f"Delete {found['title']} for good?", yes)
    api.delete(path)
    screen.done(f"Deleted {found['title']}.")
    return found


@group.add("to-project")
def to_project(
    api: Api,
    chat: Which,
    name: Annotated[str | None, typer.Option(help="Default: the leader's, or the chat's title.")] = None,
    brief: Annotated[str | None, typer.Option(help="Default: the leader's draft, or your messages.")] = None,
    repository: Annotated[str | None, typer.Option(help="A URL to import.")] = None,
) -> Json:
    """Make a project of a chat that is outside any."""
    draft = api.get(f"{(path := Chat.named(api, None, chat).path)}/draft")
    name, brief = name or draft["name"], brief or draft["brief"]
    moved = api.post(f"{path}/project", name=name, brief=brief, repository=repository)
    Bookmarks.of(api).keep("project", moved["project_id"])
    screen.done(f"Created {name}, and moved the chat into it.")
    show_next(work_on(api, None))
    return moved


def _work(api: Api, project: str | None, outside: bool, iteration: int | None = None) -> Work | None:
    if outside and project:
        raise InvalidInput("A chat is in a project or outside any.", "Give --project or --outside.", field="project")
    return None if outside or not (project or api.items("/projects", 1)) else work_on(api, project, iteration)


def _chat(api: Api, name: str | None, project: str | None, outside: bool, iteration: int | None = None) -> Chat:
    work = None if name and is_id(name) and not iteration else _work(api, project, outside, iteration)
    return Chat.named(api, work, name) if name else Chat(api, work)
