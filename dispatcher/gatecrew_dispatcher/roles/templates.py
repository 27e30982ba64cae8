"""Ready-made roles and sub-teams."""

import tomllib
from functools import cache
from importlib.resources import files

from gatecrew.errors import InvalidInput
from gatecrew_dispatcher.roles.records import RoleRecord


@cache
def templates() -> dict[str, list[RoleRecord]]:
    """By name: the role, and then its members."""
    tables = tomllib.loads(files(__package__).joinpath("templates.toml").read_text("utf-8"))
    members = {name: table.pop("members", ()) for name, table in tables.items()}
    return {
        name: [
            RoleRecord(name=name, **table),
            *(RoleRecord(name=each, lead=name, **tables[each]) for each in members[name]),
        ]
        for name, table in tables.items()
    }


def template_named(name: str) -> list[RoleRecord]:
    if name not in templates():
        raise InvalidInput(f"There is no template {name}.", f"Use one of {', '.join(templates())}.", field="template")
    return templates()[name]
