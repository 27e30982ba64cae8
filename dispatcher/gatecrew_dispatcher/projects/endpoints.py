from typing import Annotated

from fastapi import APIRouter, Query
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from gatecrew.model.recording import demo_recording
from gatecrew_dispatcher.access import find, projects_of
from gatecrew_dispatcher.iterations.state import find_to_change
from gatecrew_dispatcher.projects import members, service
from gatecrew_dispatcher.projects.models import Member, Project
from gatecrew_dispatcher.projects.quarantine import quarantine
from gatecrew_dispatcher.projects.schemas import (
    MemberView,
    NewMember,
    NewProject,
    ProjectChange,
    ProjectView,
    Quarantine,
    Transfer,
)
from gatecrew_dispatcher.projects.views import project_views
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api/projects", tags=["Projects"])


@router.get("")
def list_projects(
    caller: SignedIn, runtime: Running, window: Paging, archived: bool | None = None
) -> Page[ProjectView]:
    """The projects that you belong to, the newest first."""
    with runtime.read() as session:
        query = select(Project).where(Project.id.in_(projects_of(caller)))
        query = query if archived is None else query.filter_by(archived=archived)
        return window.page(
            session, query, Project.id, lambda rows: project_views(session, caller, rows), newest_first=True
        )


@router.post("", status_code=201)
def create_project(body: NewProject, caller: SignedIn, runtime: Running) -> ProjectView:
    """Create a project, with its first iteration's stage 0 ready. Nothing is spent until you start that."""
    return get_project(service.create_project(runtime, caller, body), caller, runtime)


@router.post("/demo", status_code=201)
def create_demo(caller: SignedIn, runtime: Running) -> ProjectView:
    """Create the demo project. Its model's replies are replayed; gates, git, sandbox and tests are real."""
    recording = demo_recording()
    new = NewProject(name=recording.name, brief=recording.brief)
    return get_project(service.create_project(runtime, caller, new, demo=True), caller, runtime)


@router.get("/{project_id}")
def get_project(project_id: str, caller: SignedIn, runtime: Running) -> ProjectView:
    """One project."""
    with runtime.read() as session:
        return project_views(session, caller, [find(session, caller, Project, project_id)])[0]


@router.patch("/{project_id}")
def change_project(project_id: str, body: ProjectChange, caller: SignedIn, runtime: Running) -> ProjectView:
    """Rename, archive or restore it, or change its checks. Owner only."""
    with runtime.write(caller) as tx:
        service.change_project(tx, find(tx.session, caller, Project, project_id, "owner"), body)
    return get_project(project_id, caller, runtime)


@router.delete("/{project_id}", status_code=204)
def delete_project(
    project_id: str,
    caller: SignedIn,
    runtime: Running,
    confirm: Annotated[str, Query(description="The project's name.")] = "",
) -> None:
    """Delete it with its repository, documents and packages. Refused while work runs. Owner only."""
    with runtime.write(caller) as tx:
        service.delete_project(tx, find(tx.session, caller, Project, project_id, "owner"), confirm)
    service.remove_files(runtime, project_id)


@router.put("/{project_id}/quarantine")
def set_quarantine(project_id: str, body: Quarantine, caller: SignedIn, runtime: Running) -> ProjectView:
    """Excuse named tests' failures, on record. They still run and are still reported. Owner only."""
    with runtime.write(caller) as tx:
        quarantine(tx, find_to_change(tx.session, caller, Project, project_id, "owner"), body)
    return get_project(project_id, caller, runtime)


@router.post("/{project_id}/transfer")
def transfer_project(project_id: str, body: Transfer, caller: SignedIn, runtime: Running) -> ProjectView:
    """Make someone else the owner. You stay as a reviewer, and your own model keys stop being used for it.

    The new owner's keys are used once they assign a model to this project.
    """
    with runtime.write(caller) as tx:
        members.transfer(tx, find(tx.session, caller, Project, project_id, "owner"), body.username)
    return get_project(project_id, caller, runtime)


@router.get("/{project_id}/members")
def list_members(project_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[MemberView]:
    """Who belongs to it."""
    with runtime.read() as session:
        query = select(Member).filter_by(project_id=find(session, caller, Project, project_id).id)
        return window.page(session, query.options(joinedload(Member.user)), Member.user_id, each(MemberView))


@router.put("/{project_id}/members")
def set_member(project_id: str, body: NewMember, caller: SignedIn, runtime: Running) -> MemberView:
    """Add someone, or change their role. Owner only."""
    with runtime.write(caller) as tx:
        project = find(tx.session, caller, Project, project_id, "owner")
        return MemberView.model_validate(members.set_member(tx, project, body.username, body.role))


@router.delete("/{project_id}/members/{user_id}", status_code=204)
def remove_member(project_id: str, user_id: str, caller: SignedIn, runtime: Running) -> None:
    """Remove someone as the owner, or leave."""
    with runtime.write(caller) as tx:
        project = find(tx.session, caller, Project, project_id, "viewer" if user_id == caller.id else "owner")
        members.remove_member(tx, project, user_id)
