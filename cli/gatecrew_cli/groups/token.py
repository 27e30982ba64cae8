"""`gatecrew token`."""

from typing import Annotated

import typer

from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.command import Group
from gatecrew_cli.views import screen

group = Group("token")


@group.add("list")
def list_tokens(api: Api) -> list[Json]:
    """List your API tokens."""
    items = api.items("/tokens")
    screen.table(
        items,
        {
            "Name": "name",
            "Read-only": "read_only",
            "Integration": "integration",
            "Project": "project_id",
            "Expires": "expires_at",
            "Id": "id",
        },
    )
    return items


@group.add("create")
def create(
    api: Api,
    name: str,
    read_only: Annotated[bool, typer.Option("--read-only", help="It can read and clone, and change nothing.")] = False,
    integration: Annotated[
        bool, typer.Option("--integration", help="For MCP and A2A: it reads and asks for work, and never approves.")
    ] = False,
    project: Annotated[str | None, typer.Option(help="The only project that an integration token reaches.")] = None,
    days: Annotated[int | None, typer.Option(help="When it expires. Default: never.")] = None,
) -> Json:
    """Make a token that acts as you. It is shown once."""
    project_id = None if project is None else pick(api.items("/projects"), project, "project")["id"]
    token = api.post(
        "/tokens", name=name, read_only=read_only, integration=integration, project_id=project_id, expires_in_days=days
    )
    screen.say(token["token"], verbatim=True)  # Alone, so that a script can capture it.
    return token


@group.add("revoke")
def revoke(api: Api, name: str) -> Json:
    """End a token at once, by its name or id."""
    token = pick(api.items("/tokens"), name, "token")
    api.delete(f"/tokens/{token['id']}")
    screen.done(f"Revoked {token['name']}.")
    return token
