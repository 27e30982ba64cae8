"""What client commands share: `--json`, and the options that choose a project."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from gatecrew_cli.client.api import Api
from gatecrew_cli.client.profile import Bookmarks, connect
from gatecrew_cli.client.work import Work
from gatecrew_cli.views import screen

ProjectName = Annotated[
    str | None,
    typer.Option("--project", "-p", metavar="NAME", help="A name or id. Default: the last one created or used."),
]
StageNumber = Annotated[str | None, typer.Argument(help="A stage's number. Default: the current stage.")]
Target = Annotated[str | None, typer.Argument(help="A stage's number or a task's key. Default: the current stage.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
IterationNumber = Annotated[int | None, typer.Option(metavar="N", help="The iteration's number. Default: the newest.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def command(function: Callable[..., Any]) -> Callable[..., None]:
    """Supplies a parameter named `api` or `work`. Under `--json`, what the function returns is all that is printed."""
    wanted = inspect.signature(function).parameters

    def run(**given: Any) -> None:
        screen.console.quiet = as_json = given.pop("as_json")
        if "api" in wanted:
            given["api"] = connect()
        if "work" in wanted:
            given["work"] = work_on(connect(), given.pop("project"), given.pop("iteration"))
        result = function(**given)
        if as_json and result is not None:
            screen.print_json(result)

    added = [("project", ProjectName, None), ("iteration", IterationNumber, None)] if "work" in wanted else []
    parameters = [parameter for name, parameter in wanted.items() if name not in ("api", "work")] + [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
        for name, annotation, default in (*added, ("as_json", AsJson, False))
    ]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__name__, run.__doc__ = function.__name__, function.__doc__
    return run


def work_on(api: Api, project: str | None, iteration: int | None = None) -> Work:
    return Work.named(api, Bookmarks.of(api), project, iteration)


class Group(typer.Typer):
    def __init__(self, name: str) -> None:
        super().__init__(name=name, no_args_is_help=True, rich_markup_mode=None)

    def add(self, name: str) -> Callable[[Callable[..., Any]], Callable[..., None]]:
        return lambda function: self.command(name)(command(function))
