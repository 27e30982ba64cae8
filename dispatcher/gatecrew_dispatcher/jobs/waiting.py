"""A job that waits for people or for other roles holds no slot. Their replies become its tool calls' results."""

from collections.abc import Mapping
from typing import NamedTuple

from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.jobs.models import Job, SavedStep
from gatecrew_dispatcher.jobs.queue import put_back
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages import state as stages
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.models import Task


class Returned(NamedTuple):
    content: str
    failed: bool = False


def hold(tx: Transaction, job: Job, note: str) -> None:
    put_back(tx, job, "suspended")
    job.awaits_answer = True
    if job.kind == "task":
        tasks.set_status(tx, tx.session.get_one(Task, job.subject), "waiting", note=note)
    elif job.kind != "call":
        stages.set_status(tx, tx.session.get_one(Stage, job.subject), "waiting")


def go_on(tx: Transaction, job: Job, returned: Mapping[int, Returned]) -> None:
    """Any worker then resumes as if the calls at these positions had just returned."""
    saved = tx.session.get_one(SavedStep, (job.id, job.steps - 1))
    results = tuple(
        result.model_copy(update=returned[position]._asdict()) if position in returned else result
        for position, result in enumerate(saved.step.results)
    )
    saved.step = saved.step.model_copy(update={"results": results})
    job.awaits_answer, job.not_before = False, now()
    if job.kind == "task":
        tasks.set_status(tx, tx.session.get_one(Task, job.subject), "ready")
    elif job.kind != "call":
        stages.set_status(tx, tx.session.get_one(Stage, job.subject), "working")
    tx.signal("jobs", job.queue)
