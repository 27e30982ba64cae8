"""The commands. Each imports what it needs when it runs, so that the others start quickly."""

import typer

from gatecrew.errors import GatecrewError
from gatecrew_cli import serving

app = typer.Typer(help="A self-hosted AI development team.", no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(serving.serve)
app.command()(serving.worker)


def main() -> None:
    try:
        app()
    except GatecrewError as error:
        typer.echo(f"Error: {error}", err=True)
        raise SystemExit(1) from None
