from fastapi import APIRouter
from sqlalchemy.orm import Session

from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.forge_links import service
from gatecrew_dispatcher.forge_links.models import ForgeLink, policy_of
from gatecrew_dispatcher.forge_links.schemas import ForgeView, NewLink, PolicyChange
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.pulls.pushing import try_push
from gatecrew_dispatcher.web.dependencies import Running, SignedIn

router = APIRouter(prefix="/api/projects/{project_id}/forge", tags=["Forges"])


@router.get("")
def get_forge(project_id: str, caller: SignedIn, runtime: Running) -> ForgeView:
    """The project's link to a forge, and its rules for issues and outside CI."""
    with runtime.read() as session:
        return _view(session, find(session, caller, Project, project_id).id)


@router.patch("")
def change_forge_policy(project_id: str, body: PolicyChange, caller: SignedIn, runtime: Running) -> ForgeView:
    """Change those rules. Owner only."""
    with runtime.write(caller) as tx:
        service.change_policy(tx, find(tx.session, caller, Project, project_id, "owner"), body)
        return _view(tx.session, project_id)


@router.put("/link")
def link_forge(project_id: str, body: NewLink, caller: SignedIn, runtime: Running) -> ForgeView:
    """Link the project to the forge that hosts its repository. The token is tried first. Owner only."""
    with runtime.read() as session:
        project = find(session, caller, Project, project_id, "owner")
    service.set_link(runtime, caller, project, body)
    with runtime.read() as session:
        return _view(session, project_id)


@router.delete("/link", status_code=204)
def unlink_forge(project_id: str, caller: SignedIn, runtime: Running) -> None:
    """Forget the link and its token. Nothing on the forge changes. Owner only."""
    with runtime.write(caller) as tx:
        service.remove_link(tx, find(tx.session, caller, Project, project_id, "owner"))


@router.post("/link/test", status_code=204)
def test_forge_link(project_id: str, caller: SignedIn, runtime: Running) -> None:
    """Try the API and a push, writing nothing. Owner only."""
    with runtime.read() as session:
        project, link = find(session, caller, Project, project_id, "owner"), service.link_of(session, project_id)
    with service.forge_of(runtime, link) as forge:
        forge.require_write_access()
    try_push(runtime, link, project)


def _view(session: Session, project_id: str) -> ForgeView:
    return ForgeView.model_validate(
        {"link": session.get(ForgeLink, project_id), **dict(policy_of(session, project_id))}
    )
