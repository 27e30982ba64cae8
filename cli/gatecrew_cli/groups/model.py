"""`gatecrew model`."""

import shlex
from typing import Annotated

import typer

from gatecrew.errors import GatecrewError, InvalidInput, NotFound
from gatecrew_cli.client.api import Api, Json, only_given, pick
from gatecrew_cli.command import Group, work_on
from gatecrew_cli.groups.provider import find_provider
from gatecrew_cli.views import screen

group = Group("model")
Tokens = Annotated[int | None, typer.Option(metavar="TOKENS")]
Price = Annotated[float | None, typer.Option(metavar="USD", help="Per million tokens.")]
Role = Annotated[str | None, typer.Option(help="Default: every role that has no model of its own.")]
Project = Annotated[
    str | None, typer.Option("--project", "-p", metavar="NAME", help="In this project. Default: in all of yours.")
]
Everyone = Annotated[bool, typer.Option("--organisation", help="For everyone. Admins only.")]
Tools = Annotated[bool | None, typer.Option("--tool-calls/--text-tools", help="How it uses tools. Default: by calls.")]
Images = Annotated[bool | None, typer.Option("--images/--no-images", help="Whether it takes images. Default: no.")]
Fallback = Annotated[str | None, typer.Option(metavar="MODEL", help="Takes over when this one's provider fails.")]
Stronger = Annotated[str | None, typer.Option(metavar="MODEL", help="Takes over when this one keeps failing a job.")]
_DETAILS = ("context_window", "max_output_tokens", "input_price", "cached_price", "output_price")


@group.add("list")
def list_models(api: Api) -> list[Json]:
    """List the models that you can assign."""
    columns: dict[str, screen.Cell] = {
        "Name": "name",
        "Provider": lambda model: model["provider"]["name"],
        "Context": "context_window",
        "$ in": lambda model: _price(model, "input_price"),
        "$ out": lambda model: _price(model, "output_price"),
        "Id": "id",
    }
    screen.table(items := api.items("/models"), columns)
    return items


@group.add("add")
def add(
    api: Api,
    provider: str,
    name: Annotated[str, typer.Argument(help="As the provider calls it.")],
    context_window: Tokens = None,
    max_output_tokens: Tokens = None,
    input_price: Price = None,
    cached_price: Price = None,
    output_price: Price = None,
    tools: Tools = None,
    images: Images = None,
    fallback: Fallback = None,
    stronger: Stronger = None,
) -> Json:
    """Add a model to one of your providers."""
    details = _details(context_window, max_output_tokens, input_price, cached_price, output_price)
    details |= _abilities(api, tools, images, fallback, stronger)
    model = api.post("/models", provider_id=find_provider(api, provider)["id"], name=name, **details)
    screen.done(f"Added {model['name']}.")
    screen.hint("Next:", *(f"gatecrew model {verb} {shlex.quote(model['name'])}" for verb in ("test", "assign")))
    return model


@group.add("edit")
def edit(
    api: Api,
    model: str,
    context_window: Tokens = None,
    max_output_tokens: Tokens = None,
    input_price: Price = None,
    cached_price: Price = None,
    output_price: Price = None,
    tools: Tools = None,
    images: Images = None,
    fallback: Fallback = None,
    stronger: Stronger = None,
    clear: Annotated[
        list[str] | None, typer.Option(metavar="OPTION", help="Unset one, such as input-price or fallback. Repeatable.")
    ] = None,
) -> Json:
    """Change a model's limits, prices, abilities and stand-ins."""
    details = _details(context_window, max_output_tokens, input_price, cached_price, output_price)
    details |= _abilities(api, tools, images, fallback, stronger)
    cleared = {
        f"{name}_id" if name in ("fallback", "stronger") else name.replace("-", "_"): None for name in clear or ()
    }
    given = only_given(details)
    changed = api.call("PATCH", f"/models/{_find(api, model)['id']}", json=given | cleared)
    screen.done(f"Changed {changed['name']}.")
    return changed


@group.add("remove")
def remove(api: Api, model: str) -> Json:
    """Delete a model and its assignments."""
    api.delete(f"/models/{(found := _find(api, model))['id']}")
    screen.done(f"Removed {found['name']}.")
    return found


@group.add("test")
def test(api: Api, model: str) -> Json:
    """Try a streamed reply and a tool call."""
    trial = api.post(f"/models/{_find(api, model)['id']}/test")
    if not trial["calls_tools"]:
        raise GatecrewError(" ".join(trial["problems"]), "Correct its provider, or choose another.", code="unusable")
    screen.done(f"{model} answers and calls tools ({trial['seconds']:.1f} s).")
    for problem in trial["problems"]:
        screen.say(screen.state("warning", problem))
    return trial


@group.add("assign")
def assign(api: Api, model: str, role: Role = None, project: Project = None, everyone: Everyone = False) -> Json:
    """Give a role, or all roles, a model."""
    made = api.put("/assignments", model_id=_find(api, model)["id"], role=role, **_scope(api, project, everyone))
    screen.done(f"{made['model']} is assigned to {role or 'every role'}, for this {made['scope']}.")
    return made


@group.add("unassign")
def unassign(api: Api, role: Role = None, project: Project = None, everyone: Everyone = False) -> Json:
    """Remove an assignment, so that the next applies."""
    scope = _scope(api, project, everyone)
    for each in api.items("/assignments", project_id=scope["project_id"]):
        if (each["scope"], each["role"]) == (scope["scope"], role):
            api.delete(f"/assignments/{each['id']}")
            screen.done(f"{each['model']} is no longer assigned to {role or 'every role'}.")
            return dict(each)
    raise NotFound("There is no such assignment.", "See `gatecrew model assignments`.")


@group.add("assignments")
def assignments(api: Api, project: Project = None) -> list[Json]:
    """List the assignments."""
    items = api.items("/assignments", project_id=_scope(api, project)["project_id"])
    screen.table(items, {"Scope": "scope", "Role": lambda each: each["role"] or "every role", "Model": "model"})
    return items


@group.add("roles")
def roles(api: Api, project: Project = None) -> list[Json]:
    """Show the model that each role would use, and why."""
    items = api.items("/assignments/effective", project_id=_scope(api, project)["project_id"])
    screen.table(items, {"Role": "role", "Model": lambda each: each["model"] or "none", "From": "source"})
    if not all(each["model"] for each in items):
        screen.hint("\nA role without a model cannot work. Begin with:", "gatecrew provider add --help")
    return items


def _find(api: Api, name: str) -> Json:
    return pick(api.items("/models"), name, "model")


def _details(*values: float | None) -> Json:
    return dict(zip(_DETAILS, values, strict=True))


def _abilities(api: Api, tools: bool | None, images: bool | None, fallback: str | None, stronger: str | None) -> Json:
    others = {
        f"{role}_id": _find(api, name)["id"] for role, name in (("fallback", fallback), ("stronger", stronger)) if name
    }
    return {"calls_tools": tools, "sees_images": images, **others}


def _price(model: Json, name: str) -> object:
    return (model["published_prices"] or {}).get(name, "unknown") if model[name] is None else model[name]


def _scope(api: Api, project: str | None, everyone: bool = False) -> Json:
    if project and everyone:
        raise InvalidInput("An assignment has one scope.", "Give --project or --organisation.")
    scope = "project" if project else "organisation" if everyone else "user"
    return {"scope": scope, "project_id": work_on(api, project).project["id"] if project else None}
