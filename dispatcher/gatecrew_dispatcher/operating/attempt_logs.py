"""Puts an attempt's ids on what the dispatcher logs about it."""

from anyio.to_thread import run_sync
from fastapi import Request

from gatecrew.logs import Ids, attempt_ids, current_ids
from gatecrew_dispatcher.jobs.models import Attempt


def ids_of(attempt: Attempt) -> Ids:
    return attempt_ids(attempt.job.project_id, attempt.job.task_id, attempt.id)


async def log_about_attempt(request: Request) -> None:
    """Asynchronous, so that the ids stay with the request until the server has logged its failure, if any."""

    def find(attempt_id: str) -> Ids | None:
        with request.app.state.runtime.read() as session:
            attempt = session.get(Attempt, attempt_id)
            return ids_of(attempt) if attempt else None

    if attempt_id := request.path_params.get("attempt_id"):
        current_ids.set(await run_sync(find, attempt_id))
