"""Signing in and out."""

import socket
import sys
from contextlib import suppress
from typing import Annotated

import typer

from gatecrew.errors import GatecrewError, InvalidInput, Unauthenticated
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json, Refused, server_url
from gatecrew_cli.client.profile import Login, chosen_url
from gatecrew_cli.command import command
from gatecrew_cli.views import screen


@command
def setup(
    link: Annotated[str, typer.Argument(help="The link that `gatecrew serve` printed.")],
    username: Annotated[str, typer.Option("--username", "-u", help="The admin's name.")] = "admin",
    password_stdin: inputs.PasswordStdin = False,
) -> Json:
    address, _, token = link.strip().partition("/setup#")
    if not token:
        raise InvalidInput("That is not a set-up link.", "Copy all of it, in quotes, from `gatecrew serve`.")
    api = Api(server_url(address))
    if not api.get("/setup")["needed"]:
        raise InvalidInput("This server already has an admin.", f"Run `gatecrew login --url {api.url}`.")
    chosen = inputs.secret(f"Choose a password for {username}", password_stdin, twice=True)
    user = _keep(api.url, api.post("/setup", token=token, username=username, password=chosen))
    screen.hint("See which models the team has:", "gatecrew model roles")
    screen.hint("Then describe what you want:", 'gatecrew create NAME "BRIEF"')
    return user


@command
def login(
    url: Annotated[str | None, typer.Option(help="The server. Default: the last one, or this machine's.")] = None,
    username: Annotated[str | None, typer.Option("--username", "-u", help="Asked for if left out.")] = None,
    password_stdin: inputs.PasswordStdin = False,
    with_token: Annotated[
        bool, typer.Option("--with-token", help="Give an API token from the console, asked for or on standard input.")
    ] = False,
) -> Json:
    """Stores the address and a revocable API token in your config folder, readable by you alone."""
    api = Api(server_url(url) if url else chosen_url())
    if api.get("/setup")["needed"]:
        raise InvalidInput("This server has no users yet.", "Give `gatecrew setup` the link that it printed.")
    if with_token:
        token = inputs.secret(f"An API token from {api.url}/account", not sys.stdin.isatty()).strip()
        own = Api(api.url, token).get("/tokens/current")
        return _store(api.url, {**own, "token": token})
    if not username:
        inputs.require_terminal("There is no terminal to ask for the username.", "Give --username.")
        username = typer.prompt(f"Username at {api.url}")
    form = {"username": username, "password": inputs.secret("Password", password_stdin)}
    return _keep(api.url, api.call("POST", "/auth/login", data=form))


@command
def logout() -> Json:
    if not (stored := Login.stored()):
        raise Unauthenticated("No sign-in is stored.", "A token in GATECREW_TOKEN ends with `gatecrew token revoke`.")
    _revoke(stored)
    stored.forget()
    screen.done(f"Signed out of {stored.url}. The token is revoked.")
    return {"url": stored.url, "username": stored.username}


@command
def password(api: Api, password_stdin: inputs.PasswordStdin = False) -> Json:
    """With --password-stdin, the first line is the current password and the second the new one."""
    current = inputs.secret("Current password", password_stdin)
    new = inputs.secret("New password", password_stdin, twice=True)
    api.post("/auth/password", current_password=current, new_password=new)
    screen.done("Your password is changed. Your API tokens still work; `gatecrew token list` shows them.")
    return {}


def _keep(url: str, session: Json) -> Json:
    api = Api(url, session["access_token"])
    return _store(url, api.post("/tokens", name=f"command line on {socket.gethostname()}"))


def _store(url: str, token: Json) -> Json:
    user, earlier = Api(url, token["token"]).get("/auth/me"), Login.stored()
    Login(url, user["username"], token["token"], token["id"]).store()
    if earlier and earlier.url == url and earlier.token_id != token["id"]:
        with suppress(GatecrewError):  # The new sign-in stands either way.
            _revoke(earlier)
    screen.done(f"Signed in to {url} as {user['username']}.")
    return {"url": url, **user}


def _revoke(stored: Login) -> None:
    try:
        Api(stored.url, stored.token).delete(f"/tokens/{stored.token_id}")
    except Refused as error:
        if error.code != Unauthenticated.code:  # Otherwise it has ended already.
            raise
