"""`gatecrew role`. Only admins change the chart."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated

import typer

from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json
from gatecrew_cli.client.roles import id_of_role, role_called, role_path
from gatecrew_cli.command import Group, Yes
from gatecrew_cli.views import screen
from gatecrew_cli.views.money import money

group = Group("role")
Lead = Annotated[str | None, typer.Option("--under", metavar="ROLE", help="The role that it reports to.")]
Template = Annotated[str | None, typer.Option(help="One of `gatecrew role templates`.")]


@group.add("list")
def list_roles(api: Api) -> list[Json]:
    """Show the org chart, with each role's model, work and cost."""
    activity = {each["id"]: each for each in api.items("/roles/activity")}
    roles = [role | activity[role["id"]] for role in api.items("/roles") if role["id"] in activity]
    under: defaultdict[str | None, list[Json]] = defaultdict(list)
    for role in roles:
        under[role["parent_id"]].append(role)

    def rows(lead_id: str | None, level: int) -> Iterator[Json]:
        for role in under[lead_id]:
            hidden = f" (+{len(under[role['id']])} collapsed)" if role["collapsed"] and under[role["id"]] else ""
            yield role | {"name": "  " * level + role["name"] + hidden}
            yield from () if hidden else rows(role["id"], level + 1)

    columns: dict[str, screen.Cell] = {"Role": "name", "Purpose": "purpose", "Model": "model", "Tier": _tier}
    columns |= {"Skills": "skills", "Status": "status", "Tasks": "active_tasks"}
    screen.table(list(rows(None, 0)), columns | {"Cost": lambda role: money(role["cost"])})
    return roles


@group.add("show")
def show(api: Api, role: str) -> Json:
    """Show a role's prompt and all that it is given."""
    found = role_called(api, role)
    screen.say((found["name"], "bold"), f"  {found['purpose']}")
    parts = {
        name: found[name] for name in ("trade", "skills", "tools", "engine", "plugin", "adviser", "memory", "source")
    }
    for name, value in ({"tier": _tier(found)} | parts).items():
        if value:
            screen.say((f"{name}: ", "dim"), ", ".join(value) if isinstance(value, list) else value)
    screen.quote(found["instructions"])
    return found


@group.add("templates")
def list_templates(api: Api) -> list[Json]:
    """List the ready-made roles and sub-teams."""
    screen.table(
        items := api.items("/roles/templates"), {"Template": "name", "Purpose": "purpose", "Members": "members"}
    )
    return items


@group.add("add")
def add(
    api: Api,
    name: Annotated[str, typer.Argument(help="A new name, or with --template the template's.")],
    under: Lead = None,
    purpose: Annotated[str | None, typer.Option(help="What its lead reads when choosing whom to give work.")] = None,
    template: Annotated[bool, typer.Option("--template", help="Add that template, with its members.")] = False,
) -> Json:
    """Add a role, by default under the leader."""
    if template:
        return _added(api.post("/roles/from-template", template=name, parent_id=id_of_role(api, under)))
    added = api.post("/roles", name=name, purpose=purpose, parent_id=id_of_role(api, under))
    screen.done(f"Added {added['name']}.")
    return added


@group.add("change")
def change(
    api: Api,
    role: str,
    name: str | None = None,
    under: Lead = None,
    purpose: str | None = None,
    trade: Annotated[str | None, typer.Option(help="The built-in role whose prompt it starts from.")] = None,
    memory: Annotated[str | None, typer.Option(help="role, team or project.")] = None,
    fallback: Annotated[str | None, typer.Option(help="The sibling that stands in for it; empty for none.")] = None,
) -> Json:
    """Rename, move or describe a role."""
    links = {"parent_id": id_of_role(api, under), "fallback_id": id_of_role(api, fallback)}
    changed = api.patch(role_path(api, role), name=name, purpose=purpose, trade=trade, memory=memory, **links)
    screen.done(f"Saved {changed['name']}.")
    return changed


@group.add("instruct")
def instruct(
    api: Api,
    role: str,
    text: Annotated[str | None, typer.Argument(help="Replaces the earlier instructions; empty for none.")] = None,
    file: inputs.TextFile = None,
) -> Json:
    """Add to a role's prompt in every project."""
    changed = api.patch(role_path(api, role), instructions=inputs.given_text(text, file))
    screen.done(f"The {changed['name']} role's instructions are saved.")
    return changed


@group.add("isolate")
def isolate(
    api: Api,
    role: str,
    tier: Annotated[int, typer.Argument(min=1, max=4, help="1 read-only, 2 workspace, 3 listed hosts, 4 the machine.")],
    host: Annotated[list[str] | None, typer.Option(help="For tier 3: name, *.name or name:port. Repeatable.")] = None,
) -> Json:
    """Set how far a role's agents may reach."""
    changed = api.patch(role_path(api, role), tier=tier, hosts=[each.lower() for each in host or ()])
    screen.done(f"The {changed['name']} role has tier {_tier(changed)}, where the project and the worker allow it.")
    return changed


@group.add("may-call")
def may_call(api: Api, role: str, called: str) -> Json:
    """Check that the chart lets one role consult or delegate to another."""
    api.get(f"{role_path(api, role)}/may-call/{id_of_role(api, called)}")
    screen.done(f"{role} may call {called}.")
    return {"allowed": True}


@group.add("adviser")
def adviser(
    api: Api,
    role: str,
    address: Annotated[str, typer.Argument(help="Of an A2A agent; empty makes it an ordinary role again.")],
    token_stdin: Annotated[bool, typer.Option("--token-stdin", help="Read its token; an empty line for none.")] = False,
) -> Json:
    """Have an outside agent answer when the role is consulted. The questions leave this server."""
    token = inputs.secret("Token", True) if token_stdin else None
    changed = api.patch(role_path(api, role), adviser=address, adviser_token=token)
    how = f"{changed['adviser']}, {'with its' if changed['has_adviser_token'] else 'without a'} token"
    screen.done(f"{changed['name']} is answered by {how}." if changed["adviser"] else f"{role} is an ordinary role.")
    return changed


@group.add("engine")
def engine(
    api: Api, role: str, command: Annotated[str, typer.Argument(help="A shell command; empty for the built-in agent.")]
) -> Json:
    """Have an outside coding agent do a role's tasks."""
    changed = api.patch(role_path(api, role), engine=command)
    screen.done(
        f"The {changed['name']} role works with {'that engine' if changed['engine'] else 'the built-in agent'}."
    )
    return changed


@group.add("duplicate")
def duplicate(api: Api, role: str, under: Lead = None) -> Json:
    """Copy a role with its sub-team."""
    return _added(api.post(f"{role_path(api, role)}/duplicate", parent_id=id_of_role(api, under)))


@group.add("expand")
def expand(api: Api, role: str, template: Template = None) -> Json:
    """Make a role the lead of a template's members, or bring back its collapsed sub-team."""
    added = api.post(f"{role_path(api, role)}/expand", template=template)
    screen.done(f"{role} leads {', '.join(each['name'] for each in added['roles']) or 'its sub-team again'}.")
    return added


@group.add("collapse")
def collapse(api: Api, role: str) -> Json:
    """Have a lead work alone. Its sub-team is kept."""
    changed = api.patch(role_path(api, role), collapsed=True)
    screen.done(f"{changed['name']} works alone.")
    return changed


@group.add("delete")
def delete(api: Api, role: str, yes: Yes = False) -> Json:
    """Delete a role and its sub-team."""
    removal = api.get(f"{(path := role_path(api, role))}/removal")
    screen.say(f"This deletes {', '.join(removal['roles'])}, with their prompts and grants.")
    if removal["assignments"]:
        screen.say(f"Model assignments that go with them: {removal['assignments']}.")
    if removal["kept"]:
        screen.say(f"These are built in, and move up: {', '.join(removal['kept'])}.")
    if removal["open_tasks"]:
        screen.say(f"Unfinished tasks that go to {removal['heir']}: {removal['open_tasks']}.")
    inputs.confirm("Delete?", yes)
    api.delete(path)
    screen.done("Deleted.")
    return removal


def _added(added: Json) -> Json:
    screen.done(f"Added {', '.join(role['name'] for role in added['roles'])}.")
    return added


def _tier(role: Json) -> str:
    if not role["takes_tasks"]:
        return ""
    return f"3 ({', '.join(role['hosts'])})" if role["tier"] == 3 else str(role["tier"])
