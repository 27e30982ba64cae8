"""What each way of ending does to a job and to what it was for."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from gatecrew.calls import RoleCall
from gatecrew.cards import Card
from gatecrew.jobs.outcomes import Checked, DefectFound, Reviewed, Suspended, Weighed, Written
from gatecrew.jobs.work import Feedback
from gatecrew.text import clip, one_line
from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.calls.placing import place_calls
from gatecrew_dispatcher.calls.progress import complete_call, weighed
from gatecrew_dispatcher.challenges import service as challenges
from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.checks.service import record_report
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.jobs.models import REFLECTIONS, Attempt, AttemptEnd, Job
from gatecrew_dispatcher.jobs.queue import LONGEST_WAIT_SECONDS, close, put_back, repeat
from gatecrew_dispatcher.jobs.waiting import hold
from gatecrew_dispatcher.memory.reflections import reflected, reflection_failed
from gatecrew_dispatcher.questions.cards import open_cards
from gatecrew_dispatcher.requirements.service import requirements_of
from gatecrew_dispatcher.revisions.models import Advice
from gatecrew_dispatcher.revisions.service import Committed, offer_for_review, set_advice
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages import state as stages
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.stages.progress import settle
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.creation import create_tasks, free_keys
from gatecrew_dispatcher.tasks.graph import has_dependants
from gatecrew_dispatcher.tasks.models import Dependency, Task
from gatecrew_dispatcher.tasks.stacks import is_restacking, outdated_in, restack_outdated, send_back_outdated
from gatecrew_dispatcher.usage.service import presume_call
from gatecrew_leader.plans import PlannedTask

Success = Written | Weighed | Reviewed | Committed | DefectFound | Checked
MAX_LOSSES = 10
MAX_WAITS = 20


def succeed(tx: Transaction, attempt: Attempt, outcome: Success) -> None:
    job = attempt.job
    close(tx, job, "done", "done", attempt)
    match outcome:
        case Written() if job.kind in REFLECTIONS:
            reflected(tx, job, outcome.markdown, attempt.model or "")
        case Written() if job.kind == "call":
            complete_call(tx, tx.session.get_one(Call, job.subject), text=outcome.markdown, tree=job.snapshot)
        case Weighed():
            weighed(tx, tx.session.get_one(Call, job.subject), outcome)
        case Written():
            challenges.drafted(tx, job, outcome.markdown, attempt.model or "")
        case Reviewed() if job.kind == "challenge":
            objections = outcome.findings if outcome.verdict == "concerns" else ()
            challenges.challenged(tx, job, tuple(clip(each.text, 2000) for each in objections), attempt.model or "")
        case Reviewed():
            set_advice(tx, job, Advice(verdict=outcome.verdict, findings=outcome.findings))
        case Committed():
            _commit_made(tx, job, outcome)
        case DefectFound():
            _propose_fix(tx, tx.session.get_one(Task, job.subject), outcome)
        case Checked():
            with tx.session.no_autoflush:
                record_report(run := tx.session.get_one(CheckRun, job.subject), outcome.report)
            _checks_ended(tx, job, run)


def refuse_hand_in(tx: Transaction, job: Job, error: str) -> None:
    task = tx.session.get_one(Task, job.subject)
    if not is_restacking(task):
        fail(tx, job, error)
        return
    if job.inputs.footing and (keys := outdated_in(tx.session, job.iteration_id, job.inputs.footing)):
        cause = f"It does not fit on {', '.join(keys)}, which may be at fault"
        wait_for_landing(tx, job, f"{cause}, so it waits until its dependencies have landed.")
        return
    close(tx, job, "failed", "failed")
    job.error = error
    tx.emit("task.outdated", task, key=task.key, error=one_line(error, 300))
    send_back_outdated(tx, task, Feedback(kind="restack", text=error))
    settle(tx, job.iteration)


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
            _checks_ended(tx, job, run)


def escalate(tx: Transaction, attempt: Attempt, error: str) -> None:
    """The stronger model begins a conversation of its own, on the files that the weaker one left."""
    job = attempt.job
    close(tx, job, "failed", "failed")
    job.error = error
    tx.emit("job.escalated", job, model=attempt.model, error=one_line(error, 300))
    if job.kind == "task":
        task = tx.session.get_one(Task, job.subject)
        task.escalated = True
        tasks.send_back(tx, task, Feedback(kind="stopped", text=error))
        settle(tx, job.iteration)
    else:
        repeat(tx, job, job.inputs.model_copy(update={"escalated": True}))


def suspend(tx: Transaction, job: Job, end: AttemptEnd, *, note: str | None = None, seconds: float = 0) -> None:
    put_back(tx, job, end, seconds=seconds)
    if job.kind == "task":
        tasks.set_status(tx, tx.session.get_one(Task, job.subject), "waiting" if note else "ready", note=note)
    elif job.queue == "leader" and note:
        stage = tx.session.get_one(Stage, job.subject)
        stage.note = note
        tx.emit("stage.suspended", stage, number=stage.number, note=note)


def wait_for_answers(tx: Transaction, job: Job, cards: Sequence[Card]) -> None:
    if not (job.steps and job.stage_id and job.kind in ("task", "call", "document", "plan")):
        fail(tx, job, f"It would have had to ask: {cards[0].question}")
        return
    open_cards(tx, job, cards)
    hold(tx, job, f"It asks: {one_line(cards[0].question, 200)}")


def wait_for_colleagues(tx: Transaction, job: Job, calls: Sequence[RoleCall]) -> None:
    if job.steps and job.queue == "agents":
        place_calls(tx, job, calls)
    else:
        fail(tx, job, "This job cannot call on other roles.")


def wait_for_provider(tx: Transaction, job: Job, wait: Suspended) -> None:
    """Without a reason the worker is only handing the job back."""
    if not wait.reason:
        suspend(tx, job, "suspended", seconds=wait.seconds)
    elif job.waits >= MAX_WAITS:
        fail(tx, job, f"{wait.reason} It waited {MAX_WAITS} times in vain. Raise the limit or use another model.")
    else:
        job.waits += 1
        resumes = now() + timedelta(seconds=min(wait.seconds, LONGEST_WAIT_SECONDS))
        day = "" if resumes.date() == now().date() else f" on {resumes:%Y-%m-%d}"
        note = f"{wait.reason} It goes on at {resumes:%H:%M:%S} UTC{day}."
        suspend(tx, job, "suspended", note=note, seconds=wait.seconds)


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


def _commit_made(tx: Transaction, job: Job, committed: Committed) -> None:
    with tx.session.no_autoflush:  # So that all these changes go to the database together.
        offer_for_review(tx, task := tx.session.get_one(Task, job.subject), committed)
        in_stack = committed.footing.stack or has_dependants(tx.session, task)
    if in_stack:
        restack_outdated(tx, job.iteration_id)
        settle(tx, job.iteration)


def _checks_ended(tx: Transaction, job: Job, run: CheckRun) -> None:
    tx.emit(f"checks.{run.status}", job, check_run_id=run.id, commit=run.commit)
    tx.signal("landing", job.iteration_id)
    if not job.task_id:  # A candidate's checks concern only the merge queue.
        settle(tx, job.iteration)


def _propose_fix(tx: Transaction, reporter: Task, defect: DefectFound) -> None:
    known = {requirement.key for requirement in requirements_of(tx.session, reporter.iteration_id)}
    under = (
        select(Task.key).join(Dependency, Dependency.depends_on_id == Task.id).where(Dependency.task_id == reporter.id)
    )
    planned = PlannedTask(
        key=free_keys(tx, reporter.iteration_id, "FIX")[0],
        title=defect.title,
        description=defect.description,
        role=defect.role,
        depends_on=list(tx.session.scalars(under)),
        requirements=[key for key in defect.requirements if key in known],
    )
    [fix] = create_tasks(tx, reporter.stage, [planned])
    fix.proposed = True
    tasks.set_status(tx, fix, "waiting", note=f"{reporter.key} found this defect. Accept the task, or cancel it.")
    tx.add(Dependency(iteration_id=fix.iteration_id, task_id=reporter.id, depends_on_id=fix.id))
    fixed = f"{defect.title}\n{fix.key} was proposed to fix it. Run your test to see whether that was done, and go on."
    tasks.send_back(tx, reporter, Feedback(kind="defect", text=fixed))
