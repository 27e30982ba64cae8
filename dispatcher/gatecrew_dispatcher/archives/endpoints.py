from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import IO, Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import FileResponse

from gatecrew_dispatcher.archives import exporting, importing
from gatecrew_dispatcher.archives.records import MAX_ARCHIVE_BYTES
from gatecrew_dispatcher.projects.endpoints import get_project
from gatecrew_dispatcher.projects.schemas import ProjectView
from gatecrew_dispatcher.scratch import scratch_file
from gatecrew_dispatcher.web.bodies import BINARY_BODY, received
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Name

router = APIRouter(prefix="/api/projects", tags=["Archives"])


def _outgoing(runtime: Running, _: SignedIn) -> Iterator[IO[bytes]]:
    with scratch_file(runtime.settings.home, ".zip") as file:
        yield file


async def _incoming(request: Request, runtime: Running, _: SignedIn) -> AsyncIterator[Path]:
    async with received(request, runtime.settings.home, ".zip") as file:
        yield file


@router.get("/{project_id}/export", response_class=FileResponse, responses={200: {"content": {"application/zip": {}}}})
def export_project(
    project_id: str, caller: SignedIn, runtime: Running, file: Annotated[IO[bytes], Depends(_outgoing)]
) -> FileResponse:
    """Its repository, documents, tasks, decisions and uploads. No credential or account is in it."""
    exporting.export_project(runtime, caller, project_id, file)
    file.flush()
    return FileResponse(file.name, media_type="application/zip", filename="gatecrew-project.zip")


@router.post("/import", status_code=201, max_body_size=MAX_ARCHIVE_BYTES, openapi_extra=BINARY_BODY)
def import_project(
    archive: Annotated[Path, Depends(_incoming)],
    caller: SignedIn,
    runtime: Running,
    name: Annotated[Name | None, Query(description="Default: the one that it had.")] = None,
) -> ProjectView:
    """Make a project of your own from an export of up to 1 GiB.

    Its approvals and checks are history only: an open iteration arrives paused, and its tasks are checked and
    reviewed again.
    """
    return get_project(importing.import_project(runtime, caller, archive, name), caller, runtime)
