"""`gatecrew readiness`."""

from typing import Annotated

import typer

from gatecrew_cli.client.api import Api, server_url
from gatecrew_cli.client.profile import chosen_url
from gatecrew_cli.command import command
from gatecrew_cli.views import screen


@command
def readiness(
    url: Annotated[str | None, typer.Option(help="The server. Default: the last one, or this machine's.")] = None,
) -> None:
    """It needs no sign-in, and exits with 1 while a part is failing."""
    api = Api(server_url(url) if url else chosen_url())
    with api.reaching():
        response = api.http.get("/readiness")
    # A 503 from the server itself is an answer; one from a proxy is not.
    report = response.json() if "json" in response.headers.get("Content-Type", "") else {}
    if "parts" not in report:
        report = api.get("/readiness")
    for part in report["parts"]:
        screen.say(screen.state(part["status"], f"{part['name']:9}"), part["detail"])
    if screen.console.quiet:
        screen.print_json(report)
    raise typer.Exit(0 if report["ready"] else 1)
