"""`gatecrew organisation`."""

from enum import StrEnum
from typing import Annotated

import typer

from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.command import Group
from gatecrew_cli.views import screen

group = Group("organisation")


class Lendable(StrEnum):
    workers = "workers"
    model = "model"


What = Annotated[Lendable, typer.Argument(help="The server's own workers, or the model of its environment.")]


@group.add("list")
def list_organisations(api: Api) -> list[Json]:
    """List the organisations."""
    items = api.items("/organisations")
    columns: dict[str, screen.Cell] = {
        "Name": "name",
        "Status": lambda each: "suspended" if each["suspended"] else "tenant" if each["is_tenant"] else "operators",
        "Users": "users",
        "Projects": "projects",
        "Lent": lambda each: [what.value for what in Lendable if each[f"borrows_{what}"]],
        "Added": "created_at",
    }
    screen.table(items, columns)
    return items


@group.add("add")
def add(
    api: Api,
    name: str,
    admin: Annotated[str, typer.Option(help="The username of its first admin.")],
    password_stdin: inputs.PasswordStdin = False,
) -> Json:
    """Add an organisation with its first admin."""
    password = inputs.secret("The admin's password", password_stdin, twice=True)
    organisation = api.post("/organisations", name=name, username=admin, password=password)
    screen.done(
        f"Added {organisation['name']}. It has no worker and no model until it brings its own or you lend them."
    )
    return organisation


@group.add("add-admin")
def add_admin(api: Api, name: str, username: str, password_stdin: inputs.PasswordStdin = False) -> Json:
    """Give an organisation another admin."""
    path = _path(api, name)
    password = inputs.secret("Their password", password_stdin, twice=True)
    api.post(f"{path}/admins", username=username, password=password)
    screen.done(f"{username} is an admin of {name}.")
    return {"organisation": name, "username": username}


@group.add("rename")
def rename(api: Api, name: str, new_name: str) -> Json:
    """Rename an organisation."""
    return _change(api, name, "has its new name", {"name": new_name})


@group.add("suspend")
def suspend(api: Api, name: str) -> Json:
    """Lock its users out and hold its work."""
    return _change(api, name, "is suspended", {"suspended": True})


@group.add("resume")
def resume(api: Api, name: str) -> Json:
    """End a suspension."""
    return _change(api, name, "is resumed", {"suspended": False})


@group.add("lend")
def lend(api: Api, name: str, what: What) -> Json:
    """Let it use the server's workers or model."""
    organisation = _change(api, name, f"is lent the server's {what}", {f"borrows_{what}": True})
    if what == Lendable.model and not organisation["has_servers_model"]:
        screen.say("It is withheld while the organisation has a worker of its own, which would get the key.")
    return organisation


@group.add("withdraw")
def withdraw(api: Api, name: str, what: What) -> Json:
    """Stop lending it the server's workers or model."""
    return _change(api, name, f"is no longer lent the server's {what}", {f"borrows_{what}": False})


def _path(api: Api, name: str) -> str:
    return f"/organisations/{pick(api.items('/organisations'), name, 'organisation', 'name')['id']}"


def _change(api: Api, name: str, outcome: str, change: Json) -> Json:
    organisation = api.patch(_path(api, name), **change)
    screen.done(f"{organisation['name']} {outcome}.")
    return organisation
