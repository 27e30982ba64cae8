"""What each outcome of an attempt does to its job, and to what that was for."""

from collections.abc import Sequence
from datetime import timedelta

from gatecrew.calls import RoleCall
from gatecrew.cards import Card
from gatecrew.jobs.outcomes import (
    Asked,
    Called,
    Checked,
    DefectFound,
    Diagnosed,
    Failed,
    Reviewed,
    Suspended,
    Weighed,
    Written,
)
from gatecrew.jobs.work import Feedback
from gatecrew.text import clip, one_line
from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.calls.placing import place_calls
from gatecrew_dispatcher.calls.progress import complete_call, weighed
from gatecrew_dispatcher.challenges import service as challenges
from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.checks.service import record_report
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.diagnoses.recording import record_diagnosis
from gatecrew_dispatcher.diagnoses.service import diagnose_later
from gatecrew_dispatcher.jobs.models import AUTHORING, REFLECTIONS, Attempt, Job
from gatecrew_dispatcher.jobs.queue import LONGEST_WAIT_SECONDS, close, repeat
from gatecrew_dispatcher.jobs.setbacks import checks_ended, fail, suspend, wait_for_landing
from gatecrew_dispatcher.jobs.waiting import hold
from gatecrew_dispatcher.memory.reflections import reflected
from gatecrew_dispatcher.questions.cards import open_cards
from gatecrew_dispatcher.red_lines.failures import stop_at_failures
from gatecrew_dispatcher.revisions.models import Advice
from gatecrew_dispatcher.revisions.service import Committed, offer_for_review, set_advice
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages.progress import settle
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.defects import propose_fix
from gatecrew_dispatcher.tasks.graph import has_dependants
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.tasks.stacks import outdated_in, restack_outdated, send_back_outdated

Success = Written | Weighed | Reviewed | Committed | DefectFound | Checked
MAX_WAITS = 20


def record_outcome(
    tx: Transaction, attempt: Attempt, outcome: Failed | Suspended | Asked | Called | Diagnosed | Success
) -> None:
    job = attempt.job
    match outcome:
        case Failed() if outcome.too_weak and attempt.can_escalate:
            _escalate(tx, attempt, outcome.error)
        case Failed(unfit=True):
            _refuse_hand_in(tx, job, outcome.error)
        case Failed():
            fail(tx, job, outcome.error)
            if job.kind == "task":
                diagnose_later(tx, job.iteration, tx.session.get_one(Task, job.subject))
            stop_at_failures(tx, job)
        case Diagnosed():
            record_diagnosis(tx, attempt, outcome)
        case Suspended():
            _wait_for_provider(tx, job, outcome)
        case Asked():
            _wait_for_answers(tx, job, outcome.cards)
        case Called():
            _wait_for_colleagues(tx, job, outcome.calls)
        case _:
            _succeed(tx, attempt, outcome)


def _succeed(tx: Transaction, attempt: Attempt, outcome: Success) -> None:
    job = attempt.job
    with tx.session.no_autoflush:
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
            propose_fix(tx, tx.session.get_one(Task, job.subject), outcome)
        case Checked():
            with tx.session.no_autoflush:
                record_report(run := tx.session.get_one(CheckRun, job.subject), outcome.report)
            checks_ended(tx, job, run)


def _refuse_hand_in(tx: Transaction, job: Job, error: str) -> None:
    task = tx.session.get_one(Task, job.subject)
    if not task.restacks:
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


def _escalate(tx: Transaction, attempt: Attempt, error: str) -> None:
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


def _wait_for_answers(tx: Transaction, job: Job, cards: Sequence[Card]) -> None:
    if not (job.steps and job.stage_id and job.kind in AUTHORING):
        fail(tx, job, f"It would have had to ask: {cards[0].question}")
        return
    open_cards(tx, job, cards)
    hold(tx, job, f"It asks: {one_line(cards[0].question, 200)}")


def _wait_for_colleagues(tx: Transaction, job: Job, calls: Sequence[RoleCall]) -> None:
    if job.steps and job.queue == "agents":
        place_calls(tx, job, calls)
    else:
        fail(tx, job, "This job cannot call on other roles.")


def _wait_for_provider(tx: Transaction, job: Job, wait: Suspended) -> None:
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


def _commit_made(tx: Transaction, job: Job, committed: Committed) -> None:
    with tx.session.no_autoflush:  # So that all these changes go to the database together.
        offer_for_review(tx, task := tx.session.get_one(Task, job.subject), committed)
        in_stack = committed.footing.stack or has_dependants(tx.session, task)
    if in_stack:
        restack_outdated(tx, job.iteration_id)
        settle(tx, job.iteration)
