"""`git clone` and `git fetch`, read-only."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request
from fastapi.responses import Response, StreamingResponse
from fastapi.security import HTTPBasic, HTTPBasicCredentials

from gatecrew.errors import Forbidden, InvalidInput
from gatecrew.git.command import GitError
from gatecrew.git.repository import Repository
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.users.tokens import authenticate
from gatecrew_dispatcher.web.dependencies import BearerToken, Running
from gatecrew_dispatcher.web.fields import MAX_BODY_BYTES

router = APIRouter(prefix="/git/{project_id}.git", tags=["Git"])
_NO_CACHE = {"Cache-Control": "no-cache"}


class Advertisement(Response):
    media_type = "application/x-git-upload-pack-advertisement"


class Pack(StreamingResponse):
    media_type = "application/x-git-upload-pack-result"


def _repository(
    project_id: str,
    runtime: Running,
    bearer: BearerToken,
    basic: Annotated[HTTPBasicCredentials | None, Depends(HTTPBasic(auto_error=False))],
) -> Repository:
    caller = authenticate(runtime, basic.password if basic else bearer)
    with runtime.read() as session:
        return runtime.repository(find(session, caller, Project, project_id).id)


async def _protocol(git_protocol: Annotated[str, Header()] = "") -> dict[str, str]:
    return {"GIT_PROTOCOL": git_protocol} if re.fullmatch(r"version=\d", git_protocol) else {}


async def _request(request: Request, content_encoding: Annotated[str, Header()] = "") -> bytes:
    body = await request.body()
    try:
        return zlib.decompressobj(wbits=31).decompress(body, MAX_BODY_BYTES) if content_encoding == "gzip" else body
    except zlib.error:
        raise InvalidInput("The body is not gzip data.", "Use git to call this.") from None


Readable = Annotated[Repository, Depends(_repository)]
Protocol = Annotated[dict[str, str], Depends(_protocol)]


@router.get("/info/refs", response_class=Advertisement)
def advertise_refs(repository: Readable, protocol: Protocol, service: str = "") -> Response:
    """The first request of a clone. Give any username, and a token as the password."""
    if service != "git-upload-pack":
        raise Forbidden("This repository is read-only.", "Changes land through reviewed tasks.", code="read_only")
    refs = repository.run(
        "upload-pack", "--stateless-rpc", "--advertise-refs", str(repository.path), variables=protocol
    )
    greeting = b"" if protocol.get("GIT_PROTOCOL") == "version=2" else b"001e# service=git-upload-pack\n0000"
    return Advertisement(greeting + refs, headers=_NO_CACHE)


@router.post("/git-upload-pack", response_class=Pack)
def upload_pack(repository: Readable, protocol: Protocol, request: Annotated[bytes, Depends(_request)]) -> Response:
    """The objects of a clone or fetch."""

    def answer() -> Iterator[bytes]:
        # A file, since writing a long request into a pipe while git already answers would block both.
        with TemporaryFile() as wishes:
            wishes.write(request)
            wishes.seek(0)
            with repository.stream(
                "upload-pack", "--stateless-rpc", str(repository.path), stdin=wishes, variables=protocol
            ) as pack:
                while chunk := pack.read(2**18):
                    yield chunk

    chunks = answer()
    try:
        first = next(chunks, b"")
    except GitError:
        raise InvalidInput("The body is not a git request.", "Use git to call this.", field="body") from None

    def whole() -> Iterator[bytes]:
        yield first
        with suppress(GitError):  # Once git has begun to answer, it tells the client of a failure itself.
            yield from chunks

    return Pack(whole(), headers=_NO_CACHE)
