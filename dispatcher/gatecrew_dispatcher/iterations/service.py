"""Opening, pausing and abandoning iterations."""

from typing import Literal

from sqlalchemy import delete, func, select

from gatecrew.errors import Conflict
from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.decisions.service import decide
from gatecrew_dispatcher.integrations.limits import require_opener
from gatecrew_dispatcher.iterations.models import Iteration, Track
from gatecrew_dispatcher.iterations.state import require_live, require_real
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.queue import active_jobs, cancel_jobs
from gatecrew_dispatcher.jobs.setbacks import suspend
from gatecrew_dispatcher.memory.milestones import look_back
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.proposals.models import Proposal
from gatecrew_dispatcher.proposals.offering import withdraw
from gatecrew_dispatcher.pulls.state import call_off, hand_back
from gatecrew_dispatcher.questions.cards import cancel_cards
from gatecrew_dispatcher.questions.models import Question
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages import state as stages
from gatecrew_dispatcher.stages.models import PLAN, STAGE_NAMES, Stage
from gatecrew_dispatcher.stages.rules import PASSED
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.tasks.rules import CLOSED


def open_iteration(tx: Transaction, project: Project, brief: str, track: Track) -> Iteration:
    latest = tx.session.scalar(select(func.max(Iteration.number)).filter_by(project_id=project.id)) or 0
    iteration = Iteration(
        project_id=project.id, number=latest + 1, brief=brief, token_id=tx.actor and tx.actor.token_id
    )
    iteration.begin_at(project.head, project.head_tree)
    tx.add(iteration)
    for number in range(len(STAGE_NAMES)):
        tx.add(
            Stage(
                project_id=project.id, iteration_id=iteration.id, number=number, status="locked" if number else "ready"
            )
        )
    tx.emit("iteration.opened", iteration, number=iteration.number)
    if track == "short":
        shorten(tx, iteration)
    return iteration


def shorten(tx: Transaction, iteration: Iteration) -> None:
    """The gates before the plan are recorded as waived by whoever asks for it."""
    require_live(iteration)
    require_real(iteration.project)
    if iteration.track == "short" or stages.stage_numbered(tx.session, iteration.id, 0).status in PASSED:
        raise Conflict("The track is chosen before the first gate is passed.", "Start a new iteration.")
    iteration.track = "short"
    for number in range(PLAN):
        stage = stages.stage_numbered(tx.session, iteration.id, number)
        cancel_jobs(tx, Job.subject == stage.id)
        decide(tx, stage, "waive", comment="")
        stages.set_status(tx, stage, "waived")
    stages.set_status(tx, stages.stage_numbered(tx.session, iteration.id, PLAN), "ready")


def require_unstarted(tx: Transaction, iteration: Iteration) -> None:
    """The brief is what the first gate is passed on, so it is settled once that has happened."""
    require_live(iteration)
    first = stages.stage_numbered(tx.session, iteration.id, PLAN if iteration.track == "short" else 0)
    if first.status not in ("ready", "failed", "in_review"):
        raise Conflict(
            f"Stage {first.number} is {first.status}, so the brief is settled.",
            "Say it in a comment or a new iteration.",
        )


def change_brief(tx: Transaction, iteration: Iteration, brief: str) -> None:
    require_unstarted(tx, iteration)
    iteration.brief = brief
    tx.emit("iteration.brief_changed", iteration, number=iteration.number)


def pause(tx: Transaction, iteration: Iteration) -> None:
    require_live(iteration, running=True)
    iteration.status = "paused"
    for job in active_jobs(tx, Job.iteration_id == iteration.id, Job.status == "running"):
        suspend(tx, job, "suspended")
    tx.emit("iteration.paused", iteration, number=iteration.number)


def resume(tx: Transaction, iteration: Iteration) -> None:
    require_live(iteration)
    if iteration.status != "paused":
        raise Conflict("The iteration is not paused.", "There is nothing to do.")
    iteration.status = "open"
    cancel_cards(tx, Question.iteration_id == iteration.id, Question.job_id.is_(None))
    for job in active_jobs(tx, Job.iteration_id == iteration.id):
        tx.signal("jobs", job.queue)
    tx.signal("landing", iteration.id)
    tx.emit("iteration.resumed", iteration, number=iteration.number)


def abandon(tx: Transaction, iteration: Iteration) -> None:
    require_opener(tx.actor, iteration)
    require_live(iteration)
    call_off(tx, iteration)
    hand_back(tx, iteration)
    withdraw(tx, Proposal.iteration_id == iteration.id)
    end(tx, iteration, "abandoned")


def end(tx: Transaction, iteration: Iteration, status: Literal["abandoned", "merged"]) -> None:
    """Before its last gate. Its documents and its branch stay."""
    iteration.status = status
    checking = select(Job.subject).filter_by(iteration_id=iteration.id)
    tx.session.execute(delete(CheckRun).where(CheckRun.status == "pending", CheckRun.id.in_(checking)))
    cancel_jobs(tx, Job.iteration_id == iteration.id)
    cancel_cards(tx, Question.iteration_id == iteration.id)
    unfinished = (
        select(Task).filter_by(iteration_id=iteration.id, landing_commit=None).where(Task.status.not_in(CLOSED))
    )
    for task in tx.session.scalars(unfinished).all():
        tasks.set_status(tx, task, "cancelled")
    if (stage := stages.current_stage(tx.session, iteration.id)) and stage.status in ("working", "waiting"):
        if status == "merged":
            stages.set_status(tx, stage, "ready")  # Not locked: an iteration always has a current stage.
        else:
            stages.set_status(tx, stage, "failed", error="The iteration was abandoned.")
    tx.emit(f"iteration.{status}", iteration, number=iteration.number)
    look_back(tx, iteration)
