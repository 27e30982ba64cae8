"""What it does to a job, and to what it was for, when it fails, is suspended or loses its worker."""

from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.calls.progress import complete_call
from gatecrew_dispatcher.challenges import service as challenges
from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.jobs.models import Attempt, AttemptEnd, Job
from gatecrew_dispatcher.jobs.queue import close, put_back
from gatecrew_dispatcher.memory.reflections import reflection_failed
from gatecrew_dispatcher.revisions.models import Advice
from gatecrew_dispatcher.revisions.service import set_advice
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages import state as stages
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.stages.progress import settle
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.usage.service import presume_call

MAX_LOSSES = 10


def fail(tx: Transaction, job: Job, error: str, end: AttemptEnd = "failed") -> None:
    close(tx, job, "failed", end)
    job.error = error
    match job.kind:
        case "document" | "plan" | "challenge" if job.inputs.challenged:
            challenges.offer_despite(tx, job, error)
        case "document" | "plan":
            stages.set_status(tx, tx.session.get_one(Stage, job.subject), "failed", error=error)
        case "briefing" | "lessons":
            reflection_failed(tx, job, error)
        case "review":
            set_advice(tx, job, Advice(verdict="unavailable", error=error))
        case "task":
            tasks.set_status(tx, tx.session.get_one(Task, job.subject), "failed", error=error)
        case "call":
            complete_call(tx, tx.session.get_one(Call, job.subject), error=error)
        case "check":
            run = tx.session.get_one(CheckRun, job.subject)
            run.status, run.error = "error", f"The checks could not be run. {error}"
            checks_ended(tx, job, run)


def suspend(tx: Transaction, job: Job, end: AttemptEnd, *, note: str | None = None, seconds: float = 0) -> None:
    put_back(tx, job, end, seconds=seconds)
    if job.kind == "task":
        tasks.set_status(tx, tx.session.get_one(Task, job.subject), "waiting" if note else "ready", note=note)
    elif job.queue == "leader" and note:
        stage = tx.session.get_one(Stage, job.subject)
        stage.note = note
        tx.emit("stage.suspended", stage, number=stage.number, note=note)


def lose(tx: Transaction, attempt: Attempt) -> None:
    """A lost worker is no verdict on the work, unless the job seems to be what kills them."""
    job = attempt.job
    job.losses += 1
    presume_call(tx, attempt)
    tx.emit("attempt.lost", job, worker=attempt.worker, kind=job.kind)
    if job.losses < MAX_LOSSES:
        suspend(tx, job, "lost")
    else:
        fail(tx, job, f"Its worker was lost {MAX_LOSSES} times in a row. Check the workers' memory and logs.", "lost")


def wait_for_landing(tx: Transaction, job: Job, reason: str) -> None:
    close(tx, job, "cancelled", "suspended")
    task = tx.session.get_one(Task, job.subject)
    task.stackable = False
    tasks.set_status(tx, task, "blocked", note=reason)
    settle(tx, job.iteration)


def checks_ended(tx: Transaction, job: Job, run: CheckRun) -> None:
    tx.emit(f"checks.{run.status}", job, check_run_id=run.id, commit=run.commit)
    tx.signal("landing", job.iteration_id)
    if not job.task_id:  # A candidate's checks concern only the merge queue.
        settle(tx, job.iteration)
