"""The entry point: finds the command, and turns every expected failure into a message."""

import inspect
import sys
from difflib import get_close_matches
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from gatecrew.errors import GatecrewError, InvalidInput
from gatecrew_cli.catalogue import COMMANDS, SECTIONS
from gatecrew_cli.collector import collect_seldom


class Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [name for section in SECTIONS.values() for name in section]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            if not ctx.resilient_parsing and (near := get_close_matches(cmd_name, COMMANDS, 1)):
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {near[0]!r}?")
            return None
        home, summary = COMMANDS[cmd_name]
        module = import_module(f"gatecrew_cli.{home}")
        if home.startswith("groups."):
            module.group.info.help = summary
            return typer.main.get_group(module.group)
        function = getattr(module, cmd_name.replace("-", "_"))
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        single.command(cmd_name, help=f"{summary}\n\n{inspect.getdoc(function) or ''}")(function)
        return typer.main.get_command(single)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:12}", summary) for name, (_, summary) in section.items()])

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:
            if "--json" not in sys.argv:
                raise
            _report(InvalidInput(error.format_message(), "See --help.", code="usage"))
            raise typer.Exit(error.exit_code) from None
        except BrokenPipeError:
            raise  # Typer ends quietly.
        except OSError as error:
            _report(GatecrewError(f"{error}.", "Check the path and its permissions."))
        except UnicodeError:
            _report(InvalidInput("Some input is not in this terminal's encoding.", "Use a UTF-8 locale, or --file."))
        except GatecrewError as error:
            _report(error)
        raise typer.Exit(1)


def _report(error: GatecrewError) -> None:
    from gatecrew_cli.views import screen

    screen.report(error, as_json="--json" in sys.argv)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"gatecrew {version('gatecrew')}")
        raise typer.Exit


# Rich's help takes longer to import than all the rest.
app = typer.Typer(
    cls=Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def gatecrew(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A self-hosted AI development team: people decide, agents do the work."""


def main() -> None:
    collect_seldom()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal that lacks a character must not end the command.
    app(prog_name="gatecrew")
