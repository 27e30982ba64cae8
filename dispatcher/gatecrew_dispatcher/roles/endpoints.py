from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import select

from gatecrew.errors import NotFound
from gatecrew.isolation import HOST_RULE, Tier
from gatecrew_dispatcher.access import require_admin
from gatecrew_dispatcher.roles.isolation import isolate_role
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Comment, Input, Output
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api/roles", tags=["Roles"])


class RoleView(Output):
    id: str
    name: str
    purpose: str
    takes_tasks: bool
    instructions: str
    tier: int
    hosts: list[str]


class RoleChange(Input):
    instructions: Comment | None = None
    """Added to the role's built-in prompt in every project."""
    tier: Tier | None = None
    """1 read-only; 2 the workspace; 3 the workspace and `hosts`; 4 the worker's machine."""
    hosts: list[Annotated[str, Field(max_length=260, pattern=HOST_RULE)]] | None = Field(default=None, max_length=100)
    """For tier 3, in lower case: `name`, `*.name` or `name:port`."""


@router.get("")
def list_roles(caller: SignedIn, runtime: Running, window: Paging) -> Page[RoleView]:
    """The team."""
    with runtime.read() as session:
        return window.page(
            session, select(Role).filter_by(organisation_id=caller.organisation_id), Role.id, each(RoleView)
        )


@router.patch("/{role_id}")
def change_role(role_id: str, body: RoleChange, caller: SignedIn, runtime: Running) -> RoleView:
    """Give a role further instructions, or another isolation tier. Admins only."""
    require_admin(caller)
    with runtime.write(caller) as tx:
        role = tx.session.get(Role, role_id)
        if not role or role.organisation_id != caller.organisation_id:
            raise NotFound("There is no such role.", "List the roles.")
        if body.instructions is not None:
            role.instructions = body.instructions
            tx.emit("role.changed", name=role.name)
        if body.tier or body.hosts is not None:
            isolate_role(tx, role, body.tier, body.hosts)
        return RoleView.model_validate(role)
