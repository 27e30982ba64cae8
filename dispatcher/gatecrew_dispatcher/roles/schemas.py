import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field
from pydantic_core import PydanticCustomError

from gatecrew.calls import Host
from gatecrew.isolation import Tier
from gatecrew_dispatcher.advisers.settings import AdviserAddress
from gatecrew_dispatcher.roles.models import Kit, MemoryScope, Role, Trade
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.web.fields import AS_LINE, Comment, Id, Input, Output, Secret, ShellCommand


def _as_handle(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if not re.fullmatch(r"[^\W_][\w-]*", value := "-".join(value.lower().split())):
        raise PydanticCustomError("not_a_name", "Input should be letters, digits and hyphens")
    return value


Handle = Annotated[str, Field(max_length=50), BeforeValidator(_as_handle)]
"""A name that a model has to write back, so that "Data Lead" is kept as "data-lead"."""
_Names = Annotated[list[Annotated[str, Field(min_length=1, max_length=200), AS_LINE]], Field(max_length=100)]
_Line = Annotated[str, Field(max_length=2000), AS_LINE]
Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]


class RoleSettings(Input):
    """What a role is, apart from its name and its place."""

    purpose: Annotated[str, Field(max_length=300), AS_LINE] | None = None
    """What its lead reads when choosing whom to give work."""
    instructions: Comment | None = None
    """Added to the role's built-in prompt in every project."""
    trade: Trade | Literal[""] | None = None
    """The built-in role whose prompt and tools it starts from."""
    tier: Tier | None = None
    """1 read-only; 2 the workspace; 3 the workspace and `hosts`; 4 the worker's machine."""
    hosts: list[Host] | None = Field(default=None, max_length=100)
    """For tier 3, in lower case: `name`, `*.name` or `name:port`."""
    skills: _Names | None = None
    """Uploaded skills, by name."""
    tools: _Names | None = None
    """MCP servers by name, and tool plug-ins as `plugin:NAME`."""
    engine: ShellCommand | None = None
    """An outside coding agent's command line, which does its tasks in place of the built-in agent."""
    plugin: _Line | None = None
    """A role plug-in, which adds to its prompt and validates its work."""
    adviser: AdviserAddress | None = None
    """The address of an outside A2A agent. Such a role can only be consulted."""
    memory: MemoryScope | None = None
    """Whose posts and lessons it draws on: its own, its team's or the whole project's."""
    collapsed: bool | None = None
    """It works alone, and its sub-team is kept for later."""


class RoleChange(RoleSettings):
    name: Handle | None = None
    parent_id: Id | None = None
    fallback_id: Annotated[str, Field(max_length=64)] | None = None
    """The sibling that takes over what was delegated to it, if it fails twice. Empty for none."""
    adviser_token: Secret | None = None
    """Sent to the adviser as a bearer token, and never shown. Empty for none; a new address drops it too."""


class Placed(Input):
    parent_id: Id | None = None
    """Default: the leader."""
    x: Coordinate | None = None
    y: Coordinate | None = None


class NewRole(RoleSettings, Placed):
    name: Handle


class FromTemplate(Placed):
    template: Handle


class Expansion(Input):
    template: Handle | None = None
    """Whose members join. Without one, a collapsed sub-team comes back."""


class Position(Input):
    id: Id
    x: Coordinate
    y: Coordinate


class Layout(Input):
    positions: list[Position] = Field(max_length=1000)


class RoleView(Output):
    id: str
    name: str
    purpose: str
    instructions: str
    built_in: bool
    takes_tasks: bool
    trade: str
    tier: int
    hosts: list[str]
    skills: list[str]
    tools: list[str]
    engine: str | None
    """Null if it has one that only admins may read."""
    plugin: str
    adviser: str
    has_adviser_token: bool
    memory: MemoryScope
    fallback_id: str
    parent_id: str | None
    collapsed: bool
    x: float | None
    y: float | None
    source: str | None
    """The bundle that it was imported from."""

    @classmethod
    def of(cls, role: Role, caller: Caller) -> "RoleView":
        own = {name: getattr(role, name) for name in cls.model_fields.keys() - Kit.model_fields.keys()}
        engine = role.kit.engine if caller.is_admin or not role.kit.engine else None
        return cls.model_validate(dict(role.kit) | own | {"trade": role.trade, "engine": engine})


class TemplateView(Output):
    name: str
    purpose: str
    members: list[str]
    """Empty for a single role."""


class Removal(Output):
    roles: list[str]
    """The role and its sub-team."""
    kept: list[str]
    """Built-in roles of that team, which move up to its lead."""
    assignments: int
    """Models that were assigned to them."""
    open_tasks: int
    heir: str
    """Who takes over those tasks."""
