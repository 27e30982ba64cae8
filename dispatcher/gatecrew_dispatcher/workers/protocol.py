"""The routes that separate workers call. Their token opens nothing else, and no person's token opens these."""

import hmac
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response

from gatecrew.errors import Forbidden, Unauthenticated
from gatecrew.git.repository import Repository
from gatecrew.jobs.dispatcher import CallRequest, Claim, Heartbeat, Permit, Progress, Result, Wanted
from gatecrew.jobs.work import Assignment
from gatecrew_dispatcher.jobs.desk import Desk, current_attempt
from gatecrew_dispatcher.web.dependencies import BearerToken, Running

MAX_REPORT_BYTES = 512 * 2**20


async def _enrolled(runtime: Running, token: BearerToken) -> None:
    expected = runtime.settings.worker_token
    if not (expected and token and hmac.compare_digest(token.encode(), expected.get_secret_value().encode())):
        raise Unauthenticated("This needs the worker token.", "Set the same GATECREW_WORKER_TOKEN on both sides.")


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


def _repository(attempt_id: str, runtime: Running) -> Repository:
    with runtime.read() as session:
        return runtime.repository(current_attempt(session, attempt_id).job.project_id)


router = APIRouter(prefix="/api/worker", dependencies=[Depends(_enrolled)], include_in_schema=False)
AtDesk = Annotated[Desk, Depends(_desk)]
Leased = Annotated[Repository, Depends(_repository)]


async def _body(request: Request) -> bytes:
    """Read as a dependency, which runs after the token is checked: a stranger cannot make the server hold this much."""
    return await request.body()


Large = Annotated[bytes, Depends(_body)]


@router.post("/claims")
def claim_job(claim: Claim, desk: AtDesk) -> Assignment | None:
    if claim.queue not in ("agents", "checks"):
        raise Forbidden("The leader's jobs run in the dispatcher.")
    return desk.claim(claim)


@router.post("/heartbeats")
def heartbeat(beat: Heartbeat, desk: AtDesk) -> list[str]:
    return desk.heartbeat(beat)


@router.post("/attempts/{attempt_id}/calls")
def permit_call(attempt_id: str, request: CallRequest, desk: AtDesk) -> Permit:
    return desk.permit(attempt_id, request)


@router.post("/attempts/{attempt_id}/steps", status_code=204, max_body_size=MAX_REPORT_BYTES)
def save_step(attempt_id: str, body: Large, desk: AtDesk) -> None:
    desk.save(attempt_id, Progress.model_validate_json(body))


@router.post("/attempts/{attempt_id}/result", status_code=204, max_body_size=MAX_REPORT_BYTES)
def finish_attempt(attempt_id: str, body: Large, desk: AtDesk) -> None:
    desk.finish(attempt_id, Result.model_validate_json(body))


@router.post("/attempts/{attempt_id}/fetch")
def fetch_objects(request: Wanted, repository: Leased) -> Response:
    return Response(
        repository.pack(request.wanted, repository.present(request.known)), media_type="application/octet-stream"
    )


@router.post("/attempts/{attempt_id}/objects", status_code=204, max_body_size=MAX_REPORT_BYTES)
def receive_objects(repository: Leased, pack: Large) -> None:
    repository.unpack(pack)
