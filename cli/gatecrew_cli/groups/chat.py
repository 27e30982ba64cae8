"""`gatecrew chat`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from gatecrew.errors import GatecrewError, InvalidInput
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json, Refused
from gatecrew_cli.client.chatting import Chat, chats_in, is_id
from gatecrew_cli.client.profile import Memory
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group, IterationNumber, ProjectName, Yes, work_on
from gatecrew_cli.groups.proposal import present_proposal
from gatecrew_cli.views import screen
from gatecrew_cli.views.overview import show_next
from gatecrew_cli.views.prose import show_markdown


class SayByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = args and args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["say", *args])


group = Group("chat")
group.info.cls = SayByDefault
Which = Annotated[str, typer.Argument(help="A chat's id or title.")]
Outside = Annotated[bool, typer.Option("--outside", help="A chat that belongs to no project.")]
_ENDINGS = {"stopped": "Stopped.", "cut_off": "The reply was cut off, because the server stopped."}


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
        _talk(talk, path or [], attach or [])
        return None
    if not (text := inputs.given_text("-" if message is None and not sys.stdin.isatty() else message, None)):
        raise InvalidInput("There is no message.", "Give it as text, or on standard input.", field="text")
    talk.send(text, path or [], attach or [])
    return _answered(talk)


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
    return _replay(_chat(api, chat, project, outside))


@group.add("resend")
def resend(api: Api, chat: Which, outside: Outside = False, project: ProjectName = None) -> Json:
    """Have the last message answered afresh."""
    api.post(f"{(talk := _chat(api, chat, project, outside)).path}/resend")
    return _answered(talk)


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
    Memory.of(api).keep("project", moved["project_id"])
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


def _talk(chat: Chat, paths: list[str], files: list[Path]) -> None:
    if chat.id:
        _replay(chat)
    screen.say("Ctrl-C stops a reply, /resend asks for it afresh, and Ctrl-D or /quit leaves.", style="dim")
    while (line := _typed()) != "/quit":
        try:
            if line == "/resend" and chat.id:
                chat.api.post(f"{chat.path}/resend")
            else:
                chat.send(line, paths, files)
                paths, files = [], []
            if error := _follow(chat)["error"]:
                screen.say(screen.state("failed", error))
        except Refused as refusal:
            screen.report(refusal, as_json=False)
    if chat.id:
        screen.hint("\nGo on with:", f"gatecrew chat -c {chat.id}")


def _typed() -> str:
    try:
        return str(typer.prompt("\nYou", prompt_suffix=" > ")).strip()
    except typer.Abort:
        return "/quit"


def _answered(chat: Chat) -> Json:
    turn = _follow(chat)
    if turn["status"] != "done":
        cause = turn["error"] or "The reply was not finished."
        raise GatecrewError(cause, f"Ask again with `gatecrew chat resend {chat.id}`.", code=f"reply_{turn['status']}")
    screen.hint("\nGo on with:", f"gatecrew chat -c {chat.id}")
    return turn | {"chat_id": chat.id}


def _follow(chat: Chat) -> Json:
    shown = activity = ""
    try:
        for sent in chat.replies():
            if not sent["reply"].startswith(shown.rstrip()):
                screen.say("\nThe model starts again.", style="dim")
                shown = ""
            screen.say(sent["reply"][len(shown) :], end="")
            if sent["activity"] not in ("", activity) and screen.console.is_terminal:
                screen.say("\n" if sent["reply"] != shown else "", sent["activity"], style="dim")
            shown, activity = sent["reply"], sent["activity"]
    except KeyboardInterrupt:
        chat.api.post(f"{chat.path}/stop")
    screen.say("")
    [turn] = chat.turns(1)
    _show_attachments([each for each in turn["attachments"] if each["missing"]])
    _show_sequel(chat, turn, asking=inputs.can_ask())
    return turn


def _replay(chat: Chat) -> list[Json]:
    for turn in (turns := chat.turns()):
        screen.heading("You")
        screen.quote(turn["text"])
        _show_attachments(turn["attachments"])
        screen.heading("Leader")
        show_markdown(turn["reply"])
        if turn["error"]:
            screen.say(screen.state("failed", turn["error"]))
        _show_sequel(chat, turn, asking=False)
    return turns


def _show_attachments(attachments: list[Json]) -> None:
    for each in attachments:
        screen.say(screen.state("warning", f"{each['name']} is missing.") if each["missing"] else f"+ {each['name']}")


def _show_sequel(chat: Chat, turn: Json, *, asking: bool) -> None:
    if ending := _ENDINGS.get(turn["status"]):
        screen.say(screen.state("warning", ending))
    if draft := turn["draft"]:
        screen.heading(draft["name"])
        screen.quote(draft["brief"])
        screen.hint("Start it with:", f"gatecrew chat to-project {chat.id}")
    if turn["proposal_id"]:
        screen.say("")
        present_proposal(chat.api, proposal := chat.api.get(f"/proposals/{turn['proposal_id']}"))
        if proposal["status"] == "open":
            _decide(chat.api, proposal, asking=asking)


def _decide(api: Api, proposal: Json, *, asking: bool) -> None:
    if api.get(f"/projects/{proposal['project_id']}")["role"] == "viewer":
        screen.say("It waits for a reviewer or the owner.", style="dim")
    elif asking and typer.confirm("\nAccept it?"):
        api.post(f"/proposals/{proposal['id']}/accept", version=proposal["version"])
        screen.done("Done in your name.")
    else:
        screen.hint("Decide with:", *(f"gatecrew proposal {verb} {proposal['id']}" for verb in ("accept", "dismiss")))
