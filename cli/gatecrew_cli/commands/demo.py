"""`gatecrew demo`: the ordinary commands' code, against a server that lasts as long as the walk."""

import shlex
from collections import deque
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from rich.live import Live
from rich.panel import Panel
from rich.rule import Rule
from rich.text import Text

from gatecrew.errors import GatecrewError
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json, Refused
from gatecrew_cli.client.cloning import clone_into, require_unused
from gatecrew_cli.client.next_steps import next_steps
from gatecrew_cli.client.profile import Bookmarks
from gatecrew_cli.client.stream import until_needed
from gatecrew_cli.client.work import Work, is_task, target_of
from gatecrew_cli.command import command
from gatecrew_cli.commands.beginning import start_stage
from gatecrew_cli.commands.deciding import present, send_approval
from gatecrew_cli.serving import Unconfined, sandbox_choice
from gatecrew_cli.views import overview, screen

_LIVE_LINES = 12


@command
def demo(
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the result.")] = Path(
        "gatecrew-demo"
    ),
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Approve every gate without asking.")] = False,
    unconfined: Unconfined = False,
) -> Json:
    """The model's replies are replayed from a model-written recording. Gates, git, sandbox and tests are real.

    It needs no sign-in and no running server, and leaves nothing behind but the result's folder.
    """
    from gatecrew_cli.throwaway import throwaway_server

    require_unused(output)
    if not yes:
        inputs.require_terminal("The demo asks for your approval at each gate.", "Run it in a terminal, or add --yes.")
    screen.say(("Gatecrew demo\n", "bold"), (overview.REPLAYED, "magenta"))
    with (
        TemporaryDirectory(prefix="gatecrew-demo-", ignore_cleanup_errors=True) as folder,
        throwaway_server(Path(folder, "data"), **sandbox_choice(unconfined)) as api,
    ):
        project = api.post("/projects/demo")
        work = Work(api, Bookmarks(Path(folder, "bookmarks")), project, project["iteration_id"])
        screen.heading(f"The brief of {project['name']}")
        screen.say(work.iteration()["brief"], "\n")
        if not yes:
            typer.confirm("Give this to the team?", default=True, abort=True)
        _walk(work, yes)
        clone_into(work, output, project["default_branch"], keep_remote=False)
        stages, checks = work.items("/stages"), api.get(work.path)["checks"]
    screen.draw(Rule(style="dim"))
    overview.show_stages(stages)
    overview.label_demo(work)
    screen.say()
    screen.done(f"The result is in {output}, with one commit for each task.")
    screen.hint("Read its history:", f"cd {shlex.quote(str(output))} && git log --stat")
    for check in checks:
        screen.hint("Run its tests:", " && ".join(filter(None, [check["setup_command"], check["command"]])))
    screen.hint("For your own project, set GATECREW_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY:", "gatecrew serve")
    return {"folder": str(output.resolve()), "replayed": True, "notice": overview.REPLAYED, "stages": stages}


def _walk(work: Work, yes: bool) -> None:
    while work.iteration()["status"] != "delivered":
        if not (steps := next_steps(work)):
            _show_work(work)
        elif (subject := steps[0].subject) and subject["status"] == "ready":
            start_stage(work)
        elif subject and subject["status"] == "in_review":
            _hold_gate(work, subject, yes)
        else:
            raise GatecrewError(f"The demo cannot go on. {steps[0].text}", "`gatecrew doctor` checks this machine.")


def _show_work(work: Work) -> None:
    """What streams in is shown in passing, since the gate then shows all of it."""
    lines = deque([""], maxlen=_LIVE_LINES)
    with Live(console=screen.console, transient=True, refresh_per_second=20) as live:
        for message in until_needed(work):
            for piece in message.get("pieces", ()):
                text = f"\n→ {piece['text']}\n" if piece["kind"] == "call" else piece["text"]
                lines.extend((lines.pop() + text).split("\n"))
            tail = Text("\n".join(lines), no_wrap=True, overflow="ellipsis")
            live.update(screen.Harmless(Panel(tail, title="At work (replayed replies, real commands)", style="dim")))


def _hold_gate(work: Work, subject: Json, yes: bool) -> None:
    screen.say()
    screen.draw(Rule(style="dim"))
    read = present(work, subject)
    name = f"{'task' if is_task(subject) else 'stage'} {target_of(subject)}"
    while not yes and not typer.confirm(f"Approve {name}?", default=True):
        screen.say("With a live model you would now say what to change. A recording cannot answer that.")
        if typer.confirm("Leave the demo?"):
            raise typer.Abort
    try:
        send_approval(work, subject, read, start_next=False)
    except Refused as error:
        if error.code != "outdated_commit" and work.subject(target_of(subject))["status"] == "in_review":
            raise
        screen.say("It changed while you were reading, so it will be shown again.", style="yellow")
