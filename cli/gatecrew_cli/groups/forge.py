"""`gatecrew forge`."""

from typing import Annotated, Literal

import typer

from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json, only_given
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group, Yes
from gatecrew_cli.views import screen

group = Group("forge")


@group.add("link")
def link(
    work: Work,
    forge: Annotated[Literal["github", "gitlab", "gitea", "gitee"], typer.Argument(help="gitea is also for Forgejo.")],
    repository: Annotated[
        str | None, typer.Option(metavar="OWNER/NAME", help="Default: from the project's source.")
    ] = None,
    api_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Default: the usual one on the source's host.")
    ] = None,
    token_stdin: Annotated[bool, typer.Option("--token-stdin", help="Read the token from standard input.")] = False,
) -> Json:
    """Link the project to the forge that hosts its source.

    It asks for a token that may push, open pull requests and post commit statuses, and tries that first.
    """
    token = inputs.secret("Token", token_stdin, option="--token-stdin")
    linked = work.api.put(f"{work.path}/forge/link", forge=forge, token=token, repository=repository, api_url=api_url)
    screen.done(f"{work.project['name']} is linked to {_place(linked['link'])}.")
    screen.hint("To hear of CI, comments and merges:", work.suggest(f"webhook add {forge}"))
    return linked


@group.add("show")
def show(work: Work) -> Json:
    """Show the link and the rules."""
    forge = work.api.get(f"{work.path}/forge")
    screen.say(f"Linked to {_place(forge['link'])}." if forge["link"] else "The project is not linked to a forge.")
    _show_rules(forge)
    return forge


@group.add("test")
def try_link(work: Work) -> Json:
    """Try the API and a push, writing nothing."""
    work.api.post(f"{work.path}/forge/link/test")
    screen.done("The forge accepts the token, and would accept a push.")
    return {"ok": True}


@group.add("rules")
def rules(
    work: Work,
    label: Annotated[str | None, typer.Option(help="An issue with this label becomes a proposed iteration.")] = None,
    require_ci: Annotated[
        Literal["5", "6", "7", "never"] | None, typer.Option(help="From this stage on, a gate needs outside CI.")
    ] = None,
    ci_name: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A result that must pass; repeat it. '' means all that are reported."),
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes for red CI before one must be reworded.")
    ] = None,
) -> Json:
    """Show or change the rules for issues and outside CI."""
    given = {"issue_label": label, "fix_rounds": rounds, "ci_names": ci_name and [name for name in ci_name if name]}
    change = only_given(given)
    if require_ci:
        change["ci_gate"] = None if require_ci == "never" else int(require_ci)
    path = f"{work.path}/forge"
    _show_rules(forge := work.api.call("PATCH", path, json=change) if change else work.api.get(path))
    return forge


@group.add("unlink")
def unlink(work: Work, yes: Yes = False) -> Json:
    """Forget the link and its token. Nothing on the forge changes."""
    inputs.confirm(f"Unlink {work.project['name']}? Its pull requests are no longer updated.", yes)
    work.api.delete(f"{work.path}/forge/link")
    screen.done(f"{work.project['name']} is no longer linked to a forge.")
    return work.api.get(f"{work.path}/forge")


def _place(link: Json) -> str:
    return f"{link['repository']} on {link['forge']} ({link['api_url']})"


def _show_rules(forge: Json) -> None:
    names = ", ".join(forge["ci_names"]) or "all that is reported"
    required = f"from stage {forge['ci_gate']} on: {names}" if forge["ci_gate"] else "never"
    screen.say(("Issue label      ", "dim"), forge["issue_label"])
    screen.say(("CI is required   ", "dim"), required)
    screen.say(("Rounds of fixes  ", "dim"), str(forge["fix_rounds"]))
