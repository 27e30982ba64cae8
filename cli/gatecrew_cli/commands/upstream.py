"""The repository that a project follows, and what opens it."""

import re
from pathlib import Path
from typing import Annotated

import typer

from gatecrew.errors import InvalidInput
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json
from gatecrew_cli.client.work import Work
from gatecrew_cli.views import screen

AskToken = Annotated[bool, typer.Option("--ask-token", help="Ask for the HTTPS token that reads the repository.")]
TokenStdin = Annotated[bool, typer.Option("--token-stdin", help="Read that token from standard input.")]
Username = Annotated[str | None, typer.Option(help="The name that goes with the token, if the forge needs one.")]
SshKey = Annotated[
    Path | None, typer.Option(exists=True, dir_okay=False, help="The file of a private deploy key with no passphrase.")
]
Discard = Annotated[
    bool, typer.Option("--discard", help="Go on although the branch lacks the latest delivery or earlier commits.")
]


def source_fields(
    api: Api, address: str | None, ask_token: bool, token_stdin: bool, username: str | None, ssh_key: Path | None
) -> Json:
    has_token = ask_token or token_stdin
    if username and not has_token:
        raise InvalidInput("--username goes with a token.", "Add --ask-token or --token-stdin.", field="username")
    if not address:
        if has_token or ssh_key:
            raise InvalidInput("There is no repository for these credentials.", "Name one.", field="repository")
        return {}
    if re.match(r"https?://[^/@]*:[^/@]*@", address):
        remedy = "Take it out, and use --ask-token or --token-stdin."
        raise InvalidInput("The address holds a password, which the shell's history keeps.", remedy, field="repository")
    credentials = {"ssh_key": inputs.text_in(ssh_key)} if ssh_key else {}
    if has_token:
        token = inputs.secret("Token", token_stdin, option="--token-stdin")
        credentials |= {"token": token, "username": username or ""}
    if any(credentials.get(name) == "" for name in ("token", "ssh_key")):
        raise InvalidInput("The token or the key file is empty.", "Check what you gave.", field="credentials")
    location = str(Path(address).resolve()) if api.is_local and Path(address).is_dir() else address
    return {"repository": location, "credentials": credentials or None}


def source(
    work: Work,
    address: Annotated[str | None, typer.Argument(help="A URL, or a path on the server.")] = None,
    ask_token: AskToken = False,
    token_stdin: TokenStdin = False,
    username: Username = None,
    ssh_key: SshKey = None,
) -> Json:
    """Show or change the repository that it follows, or its credentials."""
    if address or ask_token or token_stdin or username or ssh_key:
        fields = source_fields(work.api, address or work.project["source"], ask_token, token_stdin, username, ssh_key)
        work.api.put(f"{work.path}/source", **fields)
    project = work.api.get(work.path)
    facts = [project["default_branch"], project["head"][:12], project["has_credentials"] and "with credentials"]
    screen.say(screen.joined([project["source"] or "It follows no repository", *facts]))
    return project


def sync(work: Work, discard: Discard = False) -> Json:
    """Bring in the new commits of the repository that it follows."""
    synced = work.api.call("POST", f"{work.path}/sync", params={"discard": discard})
    screen.done("Open iterations are being rebased onto the new commits." if synced["moved"] else "Nothing is new.")
    return synced
