from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import FileResponse
from sqlalchemy import select

from gatecrew.errors import NotFound
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.releases.models import Release
from gatecrew_dispatcher.releases.publishing import package_file, package_name, publish
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Output
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api/projects/{project_id}", tags=["Releases"])


class ReleaseView(Output):
    id: str
    iteration_id: str
    tag: str
    commit: str
    sha256: str | None
    """Of the package; unset for the moment in which that is being written."""
    size: int | None
    created_at: datetime


@router.get("/releases")
def list_releases(project_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[ReleaseView]:
    """Approved deliveries, the newest first."""
    with runtime.read() as session:
        query = select(Release).filter_by(project_id=find(session, caller, Project, project_id).id)
        return window.page(session, query, Release.id, each(ReleaseView), newest_first=True)


@router.get("/package", response_class=FileResponse, responses={200: {"content": {"application/gzip": {}}}})
def download_package(
    project_id: str,
    caller: SignedIn,
    runtime: Running,
    tag: Annotated[str | None, Query(description="Default: the latest.")] = None,
) -> FileResponse:
    """An approved delivery as `.tar.gz`: the source at its tag, and the approved documents."""
    with runtime.read() as session:
        project = find(session, caller, Project, project_id)
        query = select(Release).filter_by(project_id=project.id, **({"tag": tag} if tag else {}))
        release = session.scalar(query.order_by(Release.id.desc()).limit(1))
    if not release:
        raise NotFound("There is no such delivery yet.", "Approve stage 7 first.", code="no_package")
    if not release.sha256:
        publish(runtime, release.id)
    name = f"{package_name(project, release)}.tar.gz"
    return FileResponse(package_file(runtime, release), media_type="application/gzip", filename=name)
