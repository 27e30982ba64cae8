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
    screen.table(
        items := api.items("/roles"),
        {"Role": "name", "Purpose": "purpose", "Tier": _tier, "Instructions": "instructions"},
    )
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


@group.add("isolate")
def isolate(
    api: Api,
    role: str,
    tier: Annotated[int, typer.Argument(min=1, max=4, help="1 read-only, 2 workspace, 3 listed hosts, 4 the machine.")],
    host: Annotated[list[str] | None, typer.Option(help="For tier 3: name, *.name or name:port. Repeatable.")] = None,
) -> Json:
    """Set how far a role's agents may reach. Admins only."""
    path = f"/roles/{pick(api.items('/roles'), role, 'role')['id']}"
    changed = api.patch(path, tier=tier, hosts=[each.lower() for each in host or ()])
    screen.done(f"The {changed['name']} role has tier {_tier(changed)}, where the project and the worker allow it.")
    return changed


def _tier(role: Json) -> str:
    if not role["takes_tasks"]:
        return ""
    return f"3 ({', '.join(role['hosts'])})" if role["tier"] == 3 else str(role["tier"])
