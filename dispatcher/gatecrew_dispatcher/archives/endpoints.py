from collections.abc import AsyncIterator, Iterator
from os import SEEK_END
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from gatecrew_dispatcher.archives import downloading, exporting, importing
from gatecrew_dispatcher.archives.passphrase import MIN_LENGTH
from gatecrew_dispatcher.archives.records import MAX_ARCHIVE_BYTES
from gatecrew_dispatcher.projects.endpoints import get_project
from gatecrew_dispatcher.projects.schemas import ProjectView
from gatecrew_dispatcher.users.endpoints import address_of, confirm_password
from gatecrew_dispatcher.users.passwords import MAX_PASSWORD_LENGTH
from gatecrew_dispatcher.web.bodies import BINARY_BODY, received
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Input, Name

router = APIRouter(prefix="/api", tags=["Archives"])
_ZIP_ANSWER: dict[int | str, dict[str, Any]] = {200: {"content": {"application/zip": {}}}}


class BackupRequest(Input):
    current_password: str = Field(max_length=MAX_PASSWORD_LENGTH)
    passphrase: str | None = Field(
        None,
        min_length=MIN_LENGTH,
        max_length=MAX_PASSWORD_LENGTH,
        description="Locks the encryption key into the backup. Without it, the key is left out.",
    )


def _outgoing(runtime: Running, _: SignedIn) -> Iterator[IO[bytes]]:
    """It has no name, so not even a crash leaves it behind."""
    with TemporaryFile(dir=runtime.settings.home) as file:
        yield file


Outgoing = Annotated[IO[bytes], Depends(_outgoing)]


def _sent(file: IO[bytes], name: str) -> StreamingResponse:
    headers = {
        "Content-Length": str(file.seek(0, SEEK_END)),
        "Content-Disposition": f'attachment; filename="{name}"',
        "Cache-Control": "no-store",
    }
    file.seek(0)
    return StreamingResponse(iter(lambda: file.read(2**20), b""), headers=headers, media_type="application/zip")


async def _incoming(request: Request, runtime: Running, _: SignedIn) -> AsyncIterator[Path]:
    async with received(request, runtime.settings.home, ".zip") as file:
        yield file


@router.post("/backup", response_class=StreamingResponse, responses=_ZIP_ANSWER)
def download_backup(
    body: BackupRequest, request: Request, caller: SignedIn, runtime: Running, file: Outgoing
) -> StreamingResponse:
    """The whole installation, for `gatecrew restore`. It takes an admin's sign-in, not an API token.

    A passphrase is accepted only where the server has GATECREW_ALLOW_KEY_DOWNLOAD set.
    """
    downloading.require_entitled(runtime, caller, with_key=body.passphrase is not None)
    confirm_password(runtime, request, caller, body.current_password)
    downloading.write_on_record(runtime, caller, file, body.passphrase, address_of(request))
    return _sent(file, "gatecrew-backup.zip")


@router.get("/projects/{project_id}/export", response_class=StreamingResponse, responses=_ZIP_ANSWER)
def export_project(project_id: str, caller: SignedIn, runtime: Running, file: Outgoing) -> StreamingResponse:
    """Its repository, documents, tasks, decisions and uploads. No credential or account is in it."""
    exporting.export_project(runtime, caller, project_id, file)
    return _sent(file, "gatecrew-project.zip")


@router.post("/projects/import", status_code=201, max_body_size=MAX_ARCHIVE_BYTES, openapi_extra=BINARY_BODY)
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
