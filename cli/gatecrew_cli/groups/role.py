"""`gatecrew role`."""

from typing import Annotated

import typer

from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.command import Group
from gatecrew_cli.views import screen

group = Group("role")


@group.add("list")
def list_roles(api: Api) -> list[Json]:
    """List the team's roles."""
    screen.table(items := api.items("/roles"), {"Role": "name", "Purpose": "purpose", "Instructions": "instructions"})
    return items


@group.add("instruct")
def instruct(
    api: Api,
    role: str,
    text: Annotated[str | None, typer.Argument(help="Replaces the earlier instructions; empty for none.")] = None,
    file: inputs.TextFile = None,
) -> Json:
    """Add to a role's prompt in every project. Admins only."""
    path = f"/roles/{pick(api.items('/roles'), role, 'role')['id']}"
    changed = api.patch(path, instructions=inputs.given_text(text, file))
    screen.done(f"The {changed['name']} role's instructions are saved.")
    return changed
