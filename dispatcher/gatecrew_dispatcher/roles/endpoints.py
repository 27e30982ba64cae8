from fastapi import APIRouter
from sqlalchemy import select

from gatecrew.errors import NotFound
from gatecrew_dispatcher.access import require_admin
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Comment, Input, Output
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api/roles", tags=["Roles"])


class RoleView(Output):
    id: str
    name: str
    purpose: str
    instructions: str


class RoleChange(Input):
    instructions: Comment
    """Added to the role's built-in prompt in every project."""


@router.get("")
def list_roles(caller: SignedIn, runtime: Running, window: Paging) -> Page[RoleView]:
    """The team."""
    with runtime.read() as session:
        return window.page(
            session, select(Role).filter_by(organisation_id=caller.organisation_id), Role.id, each(RoleView)
        )


@router.patch("/{role_id}")
def change_role(role_id: str, body: RoleChange, caller: SignedIn, runtime: Running) -> RoleView:
    """Give a role further instructions. Admins only."""
    require_admin(caller)
    with runtime.write(caller) as tx:
        role = tx.session.get(Role, role_id)
        if not role or role.organisation_id != caller.organisation_id:
            raise NotFound("There is no such role.", "List the roles.")
        role.instructions = body.instructions
        tx.emit("role.changed", name=role.name)
        return RoleView.model_validate(role)
