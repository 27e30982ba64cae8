from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from gatecrew.environment import Environment
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.iterations.state import find_to_change
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.repositories.credentials import Credentials
from gatecrew_dispatcher.repositories.proposed_checks import proposed_environment
from gatecrew_dispatcher.upstream import service
from gatecrew_dispatcher.upstream.source import change_source
from gatecrew_dispatcher.web.bodies import BINARY_BODY, received
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Address, Input, Output

router = APIRouter(prefix="/api/projects/{project_id}", tags=["Upstream"])
MAX_BUNDLE_BYTES = 2 * 2**30
Discard = Annotated[
    bool, Query(description="Follow upstream even though it lacks the latest delivery, or earlier commits.")
]


class NewSource(Input):
    repository: Address
    credentials: Credentials | None = None


class Synced(Output):
    moved: bool
    """Whether there was anything new. Open iterations are then being rebased and rechecked."""


def _project(project_id: str, caller: SignedIn, runtime: Running) -> Project:
    with runtime.read() as session:
        return find_to_change(session, caller, Project, project_id, "reviewer")


Writable = Annotated[Project, Depends(_project)]


async def _bundle(request: Request, runtime: Running, _: Writable) -> AsyncIterator[Path]:
    async with received(request, runtime.settings.home, ".bundle") as file:
        yield file


@router.put("/source", status_code=204)
def set_source(project_id: str, body: NewSource, caller: SignedIn, runtime: Running) -> None:
    """Change the repository that the project follows, or its credentials. They are tried first. Owner only."""
    with runtime.read() as session:
        project = find(session, caller, Project, project_id, "owner")
    change_source(runtime, caller, project, body.repository, body.credentials)


@router.post("/sync")
def sync_project(project: Writable, caller: SignedIn, runtime: Running, discard: Discard = False) -> Synced:
    """Bring in the new commits of the repository that it follows."""
    return Synced(moved=service.sync(runtime, caller, project, discard=discard))


@router.post("/bundle", max_body_size=MAX_BUNDLE_BYTES, openapi_extra=BINARY_BODY)
def sync_from_bundle(
    project: Writable,
    bundle: Annotated[Path, Depends(_bundle)],
    caller: SignedIn,
    runtime: Running,
    branch: Annotated[
        str, Query(max_length=250, pattern=r"^[^\x00]+$", description="It becomes the default branch.")
    ] = "main",
    discard: Discard = False,
) -> Synced:
    """The same from a `git bundle` of up to 2 GiB, for a repository that the server cannot reach."""
    return Synced(moved=service.sync_from_bundle(runtime, caller, project, bundle, branch, discard=discard))


@router.get("/proposed-checks")
def propose_checks(project_id: str, caller: SignedIn, runtime: Running) -> Environment:
    """The checks and services that the default branch seems to have. To approve them, save them in the project."""
    with runtime.read() as session:
        project = find(session, caller, Project, project_id)
    return proposed_environment(runtime.repository(project.id), project.head_tree)
