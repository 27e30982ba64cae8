"""`gatecrew user`."""

from typing import Annotated

import typer

from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.command import Group
from gatecrew_cli.views import screen

group = Group("user")


@group.add("list")
def list_users(api: Api) -> list[Json]:
    """List everyone."""
    items = api.items("/users")
    screen.table(items, {"Username": "username", "Admin": "is_admin", "Disabled": "disabled", "Added": "created_at"})
    return items


@group.add("me")
def me(api: Api) -> Json:
    """Show who you are signed in as, and where."""
    user = api.get("/auth/me")
    screen.say(
        screen.joined(
            [user["username"], user["is_admin"] and "admin", user["tenant"] and user["tenant"]["name"], api.url]
        )
    )
    return {"url": api.url, **user}


@group.add("add")
def add(
    api: Api,
    username: str,
    admin: Annotated[bool, typer.Option("--admin", help="Make them an admin.")] = False,
    password_stdin: inputs.PasswordStdin = False,
) -> Json:
    """Add a member or an admin."""
    password = inputs.secret("Their password", password_stdin, twice=True)
    user = api.post("/users", username=username, password=password, is_admin=admin)
    screen.done(f"Added {user['username']}.")
    return user


@group.add("reset-password")
def reset_password(api: Api, username: str, password_stdin: inputs.PasswordStdin = False) -> Json:
    """Set a new password, which ends their tokens."""
    password = inputs.secret("New password", password_stdin, twice=True)
    return _change(api, username, "has a new password", password=password)


@group.add("disable")
def disable(api: Api, username: str) -> Json:
    """Lock someone out, which ends their tokens."""
    return _change(api, username, "is disabled", disabled=True)


@group.add("enable")
def enable(api: Api, username: str) -> Json:
    """Let someone sign in again."""
    return _change(api, username, "is enabled", disabled=False)


@group.add("promote")
def promote(api: Api, username: str) -> Json:
    """Make someone an admin."""
    return _change(api, username, "is an admin", is_admin=True)


@group.add("demote")
def demote(api: Api, username: str) -> Json:
    """Make an admin an ordinary member."""
    return _change(api, username, "is a member", is_admin=False)


def _change(api: Api, username: str, outcome: str, **change: object) -> Json:
    user = api.patch(f"/users/{pick(api.items('/users'), username, 'user', 'username')['id']}", **change)
    screen.done(f"{user['username']} {outcome}.")
    return user
