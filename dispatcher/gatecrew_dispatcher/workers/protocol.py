"""The routes that separate workers call. A worker's secret opens nothing else, and no person's token opens these."""

import asyncio
from typing import Annotated, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from sqlalchemy import func, select

from gatecrew.errors import Forbidden, InvalidInput, NotFound
from gatecrew.git.repository import Repository
from gatecrew.granted_tools import ToolAnswer, ToolRequest
from gatecrew.jobs.assignment import Assignment
from gatecrew.jobs.dispatcher import (
    PROTOCOL_HEADER,
    PROTOCOL_VERSION,
    CallRequest,
    Claim,
    Enrolment,
    Heartbeat,
    Identity,
    Permit,
    Progress,
    Result,
    Wanted,
)
from gatecrew_dispatcher.jobs.claiming import claimable_by
from gatecrew_dispatcher.jobs.desk import Desk
from gatecrew_dispatcher.jobs.models import Attempt, AttemptEnd, Job
from gatecrew_dispatcher.jobs.progress import current_attempt, sending_attempt
from gatecrew_dispatcher.operating.attempt_logs import log_about_attempt
from gatecrew_dispatcher.organisations.lending import WORKERS_QUEUES, served_by
from gatecrew_dispatcher.roles.models import READERS, Role
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Organisation
from gatecrew_dispatcher.web.batching import Batcher
from gatecrew_dispatcher.web.density import require_few_values
from gatecrew_dispatcher.web.dependencies import BearerToken, Running
from gatecrew_dispatcher.web.fields import MAX_ANONYMOUS_BYTES
from gatecrew_dispatcher.workers.enrolment import enrol
from gatecrew_dispatcher.workers.holding import own_attempts

MAX_REPORT_BYTES = 512 * 2**20
MAX_REPORT_VALUES = 5_000_000  # A test's result has nine.
# Together shorter than the time that a shutdown gives open requests.
_LOOKS, _LOOK_SECONDS = 8, 0.4
Report = TypeVar("Report", bound=Progress)


async def _same_protocol(request: Request) -> None:
    if (version := request.headers.get(PROTOCOL_HEADER)) not in (None, PROTOCOL_VERSION):
        raise InvalidInput(
            f"This worker speaks protocol {version}, and the dispatcher {PROTOCOL_VERSION}.",
            "Install the same version of Gatecrew on both.",
            code="protocol_mismatch",
        )


async def calling_worker(request: Request, secret: BearerToken) -> str:
    names: Batcher[str, str] = request.app.state.worker_names
    return await names.ask(secret or "")


Name = Annotated[str, Depends(calling_worker)]


def _own(attempt_id: str, name: Name, runtime: Running) -> str:
    if not own_attempts(runtime, name, [attempt_id]):
        raise NotFound("This worker holds no such attempt.", "Claim a job first.")
    return attempt_id


Own = Annotated[str, Depends(_own)]


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


def _repository(attempt: Own, runtime: Running) -> Repository:
    with runtime.read() as session:
        return runtime.repository(current_attempt(session, attempt).job.project_id)


router = APIRouter(
    prefix="/api/worker", dependencies=[Depends(_same_protocol), Depends(log_about_attempt)], include_in_schema=False
)
AtDesk = Annotated[Desk, Depends(_desk)]
Leased = Annotated[Repository, Depends(_repository)]


async def _body(request: Request, _: Own) -> bytes:
    """Read after the worker is known, so that a stranger cannot make the server hold this much."""
    return await request.body()


Large = Annotated[bytes, Depends(_body)]


def _parsed(kind: type[Report], body: bytes) -> Report:
    require_few_values(body, MAX_REPORT_VALUES, "The report", "Have the checks report fewer tests.")
    return kind.model_validate_json(body)


@router.post("/enrolments", max_body_size=MAX_ANONYMOUS_BYTES)
def enrol_worker(enrolment: Enrolment, runtime: Running) -> str:
    return enrol(runtime, enrolment)


@router.post("/introductions")
async def introduce(name: Name) -> str:
    return name


@router.post("/waits")
async def wait_for_work(claim: Claim, name: Name, runtime: Running) -> int:
    """It leases nothing, so a worker that went away meanwhile takes no job with it."""
    _require_own_claim(claim, name)
    for _ in range(_LOOKS):
        if waiting := await run_in_threadpool(_count_jobs, runtime, claim):
            return waiting
        await asyncio.sleep(_LOOK_SECONDS)
    return 0


@router.post("/claims")
def claim_job(claim: Claim, name: Name, runtime: Running, desk: AtDesk) -> Assignment | None:
    _require_own_claim(claim, name)
    own_attempts(runtime, name, claim.holding)
    return desk.claim(claim)


@router.post("/heartbeats")
async def heartbeat(request: Request, beat: Heartbeat, name: Name) -> list[str]:
    state = request.app.state
    heartbeats: Batcher[Heartbeat, list[str]] = state.heartbeats
    _require_own_identity(beat.worker, name)
    if beat.worker.roles and not beat.attempts:
        await run_in_threadpool(_require_roles, state.runtime, name, beat.worker.roles)
    if not (ended := await heartbeats.ask(beat)):
        return []
    # One that was lost may be current again after this.
    await run_in_threadpool(own_attempts, state.runtime, name, ended)
    return await heartbeats.ask(Heartbeat(worker=beat.worker, attempts={each: beat.attempts[each] for each in ended}))


@router.post("/attempts/{attempt_id}/calls", max_body_size=MAX_REPORT_BYTES)
def permit_call(attempt: Own, body: Large, desk: AtDesk) -> Permit:
    return desk.permit(attempt, _parsed(CallRequest, body))


@router.post("/attempts/{attempt_id}/steps", status_code=204, max_body_size=MAX_REPORT_BYTES)
def save_step(attempt: Own, body: Large, desk: AtDesk) -> None:
    desk.save(attempt, _parsed(Progress, body))


@router.post("/attempts/{attempt_id}/tools")
async def call_tool(attempt: Own, request: ToolRequest, desk: AtDesk) -> ToolAnswer:
    """On a thread of its own, so that slow tools cannot use up those of other requests."""
    return await to_thread.run_sync(desk.call_tool, attempt, request, limiter=CapacityLimiter(1))


@router.post("/attempts/{attempt_id}/result", max_body_size=MAX_REPORT_BYTES)
def finish_attempt(attempt: Own, body: Large, runtime: Running, desk: AtDesk) -> AttemptEnd | None:
    """Answers how the attempt ended. Sent again, a result changes nothing and gets the same answer."""
    desk.finish(attempt, _parsed(Result, body))
    with runtime.read() as session:
        return session.get_one(Attempt, attempt).end


@router.post("/attempts/{attempt_id}/fetch")
def fetch_objects(request: Wanted, repository: Leased) -> Response:
    return Response(
        repository.pack(request.wanted, repository.present(request.known)), media_type="application/octet-stream"
    )


@router.post("/attempts/{attempt_id}/objects", status_code=204, max_body_size=MAX_REPORT_BYTES)
def receive_objects(attempt: Own, pack: Large, runtime: Running) -> None:
    with runtime.read() as session:
        job = sending_attempt(session, attempt).job
    runtime.repository(job.project_id).unpack(pack)


def _count_jobs(runtime: Runtime, claim: Claim) -> int:
    with runtime.read() as session:
        return session.scalar(select(func.count(Job.id)).where(claimable_by(claim))) or 0


def _require_own_claim(claim: Claim, name: str) -> None:
    _require_own_identity(claim.worker, name)
    if claim.queue not in WORKERS_QUEUES:
        raise Forbidden("The leader's jobs run in the dispatcher.")


def _require_own_identity(identity: Identity, name: str) -> None:
    if identity.name != name:
        raise Forbidden(f"This secret is that of {name}.", "A worker speaks only for itself.")


def _require_roles(runtime: Runtime, worker: str, wanted: tuple[str, ...]) -> None:
    roles = select(Role.name).join(Organisation).where(served_by(worker))
    with runtime.read() as session:
        known = set(session.scalars(roles.where(Role.name.not_in(READERS), ~Role.deleted)))
    if unknown := [role for role in wanted if role not in known]:
        raise InvalidInput(f"There is no role {unknown[0]!r} for a worker.", f"Use one of {', '.join(sorted(known))}.")
