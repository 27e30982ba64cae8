"""`gatecrew provider`."""

import shlex
from typing import Annotated

import typer

from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.command import Group, Yes
from gatecrew_cli.views import screen

group = Group("provider")
Name = Annotated[str | None, typer.Option(help="What you call it.")]
Url = Annotated[str | None, typer.Option(help="Its base URL, such as https://api.example.com/v1.")]
KeyStdin = Annotated[bool, typer.Option("--key-stdin", help="Read the API key from standard input.")]
Shared = Annotated[bool | None, typer.Option("--shared/--private", help="Let everyone use it. Admins only.")]
Concurrency = Annotated[int | None, typer.Option(min=0, metavar="N", help="Calls at once; 0 for no limit.")]


@group.add("list")
def list_providers(api: Api) -> list[Json]:
    """List your providers and the shared ones."""
    items = api.items("/providers")
    screen.table(items, {"Name": "name", "Kind": "kind", "URL": "base_url", "Key": "has_key", "Shared": "shared"})
    return items


@group.add("kinds")
def kinds(api: Api) -> list[Json]:
    """List the kinds of provider, with their usual URLs."""
    items = api.items("/providers/presets")
    screen.table(items, {"Kind": "kind", "Name": "name", "URL": "base_url", "Needs a key": "needs_key"})
    return items


@group.add("add")
def add(
    api: Api,
    kind: Annotated[str, typer.Argument(help="See `gatecrew provider kinds`.")],
    name: Name = None,
    url: Url = None,
    ask_key: Annotated[bool, typer.Option("--ask-key", help="Ask for a key even if the kind needs none.")] = False,
    key_stdin: KeyStdin = False,
    shared: Shared = None,
    concurrency: Concurrency = None,
) -> Json:
    """Save a provider. Its key is encrypted and never shown."""
    preset = pick(api.items("/providers/presets"), kind, "kind", "kind")
    key = _key(ask_key or preset["needs_key"], key_stdin)
    provider = api.post(
        "/providers",
        kind=preset["kind"],
        name=name,
        base_url=url,
        api_key=key,
        shared=shared,
        max_concurrency=concurrency or None,
    )
    screen.done(f"Added {provider['name']}, {'with' if provider['has_key'] else 'without'} a key.")
    screen.hint("Add one of its models:", f"gatecrew model add {shlex.quote(provider['name'])} MODEL")
    return provider


@group.add("edit")
def edit(
    api: Api,
    provider: str,
    name: Name = None,
    url: Url = None,
    ask_key: Annotated[bool, typer.Option("--ask-key", help="Ask for a new key.")] = False,
    key_stdin: KeyStdin = False,
    shared: Shared = None,
    concurrency: Concurrency = None,
) -> Json:
    """Change a provider. A new URL needs the key again."""
    found = find_provider(api, provider)
    key = _key(ask_key or bool(url and found["has_key"]), key_stdin)
    limit = found["max_concurrency"] if concurrency is None else concurrency or None
    change = {"name": name, "base_url": url, "api_key": key, "shared": shared, "max_concurrency": limit}
    changed = api.call("PATCH", f"/providers/{found['id']}", json=change)
    screen.done(f"Changed {changed['name']}.")
    return changed


@group.add("models")
def offered_models(api: Api, provider: str) -> list[str]:
    """Ask a provider which models it has."""
    screen.table(items := api.items(f"/providers/{find_provider(api, provider)['id']}/catalogue"), {"Model": str})
    return items


@group.add("remove")
def remove(api: Api, provider: str, yes: Yes = False) -> Json:
    """Delete a provider with its key and models."""
    found = find_provider(api, provider)
    inputs.confirm(f"Delete {found['name']} with its key, models and assignments?", yes)
    api.delete(f"/providers/{found['id']}")
    screen.done(f"Removed {found['name']}.")
    return found


def find_provider(api: Api, name: str) -> Json:
    return pick(api.items("/providers"), name, "provider")


def _key(ask: bool, from_stdin: bool) -> str | None:
    return inputs.secret("API key", from_stdin, option="--key-stdin") if ask or from_stdin else None
