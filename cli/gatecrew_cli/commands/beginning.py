"""Creating a project, choosing one, and setting the team to work."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from gatecrew.errors import GatecrewError
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json
from gatecrew_cli.client.profile import Bookmarks
from gatecrew_cli.client.work import Work, title_of
from gatecrew_cli.command import StageNumber, command, work_on
from gatecrew_cli.commands import upstream
from gatecrew_cli.views import screen
from gatecrew_cli.views.overview import show_next

Attachments = Annotated[
    list[Path] | None,
    typer.Option(exists=True, dir_okay=False, help="Text, PDF, Word or an image for the brief. Repeatable."),
]
CheckCommand = Annotated[str | None, typer.Option(metavar="COMMAND", help="Must pass for every commit.")]
SetupCommand = Annotated[str | None, typer.Option(metavar="COMMAND", help="Installs the check's dependencies.")]
Short = Annotated[bool, typer.Option("--short", help="For a small change: waive stages 0 to 3, in your name.")]
NoStart = Annotated[bool, typer.Option("--no-start", help="Leave the next stage ready, and spend nothing yet.")]


@command
def create(
    api: Api,
    name: Annotated[str, typer.Argument(help="The project's name.")],
    brief: inputs.BriefText = None,
    file: inputs.TextFile = None,
    attach: Attachments = None,
    check: CheckCommand = None,
    setup: SetupCommand = None,
    repository: Annotated[str | None, typer.Option(help="A URL, or a path on the server, to start from.")] = None,
    branch: Annotated[str | None, typer.Option(help="The branch to follow. Default: the repository's own.")] = None,
    ask_token: upstream.AskToken = False,
    token_stdin: upstream.TokenStdin = False,
    username: upstream.Username = None,
    ssh_key: upstream.SshKey = None,
    short: Short = False,
    no_start: NoStart = False,
) -> Json:
    """Later commands mean this project. Without --check, the plan proposes a check for you to approve."""
    fields = upstream.source_fields(api, repository, ask_token, token_stdin, username, ssh_key)
    fields |= {"branch": branch, "track": "short" if short else None, "check_command": check, "setup_command": setup}
    project = api.post("/projects", name=name, brief=inputs.brief_from(brief, file), **fields)
    work = Work(api, Bookmarks.of(api), project, project["iteration_id"])
    work.bookmarks.keep("project", project["id"])
    begin(work, f"project {project['name']}", attach, no_start=no_start)
    if repository and not check:
        screen.hint("It has no checks yet. To see those that it seems to have:", work.suggest("project propose"))
    return api.get(work.path)


@command
def use(api: Api, name: Annotated[str, typer.Argument(help="A project's name or id.")]) -> Json:
    work = work_on(api, name)
    work.bookmarks.keep("project", work.project["id"])
    screen.done(f"Commands now mean the project {work.project['name']}.")
    return work.project


@command
def start(work: Work, stage: StageNumber = None) -> Json:
    started = start_stage(work, stage)
    show_next(work)
    return started


def start_stage(work: Work, number: str | None = None) -> Json:
    stage = work.api.post(f"/stages/{work.stage(number)['id']}/start")
    screen.done(f"{title_of(stage)} has started.")
    return stage


@contextmanager
def already_made(advice: str) -> Iterator[None]:
    """A failure says how to go on, since running the whole command again would make a second one."""
    try:
        yield
    except GatecrewError as error:
        raise GatecrewError(error.message, f"{error.remedy} {advice}", code=error.code, field=error.field) from None


def begin(work: Work, created: str, files: list[Path] | None, *, no_start: bool) -> None:
    screen.done(f"Created {created}.")
    with already_made(f"The {created} exists: go on with `gatecrew upload add` or `gatecrew start`."):
        for file in files or ():
            attach_file(work, file)
        if not no_start:
            start_stage(work)
    show_next(work)


def attach_file(work: Work, file: Path) -> Json:
    with file.open("rb") as content:
        form = {"iteration_id": work.iteration_id}
        upload = work.api.call("POST", "/uploads", data=form, files={"file": (file.name, content)})
    held = "an image" if upload["is_image"] else f"{len(upload['text']):,} characters"
    screen.done(f"Attached {upload['name']} ({held}).")
    return upload
