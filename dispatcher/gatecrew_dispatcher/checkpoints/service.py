"""Rolling an iteration back to the moment after one of its gates was passed. Nothing is deleted."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict
from gatecrew_dispatcher.decisions.models import Decision
from gatecrew_dispatcher.documents.service import latest_document, require_valid
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.state import require_live, require_real
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.queue import cancel_jobs
from gatecrew_dispatcher.landing.branch import queue_again
from gatecrew_dispatcher.pulls.state import call_off
from gatecrew_dispatcher.questions.models import Question
from gatecrew_dispatcher.red_lines.failures import lift_pause_for_failures
from gatecrew_dispatcher.requirements.models import Requirement
from gatecrew_dispatcher.requirements.service import settle_changes
from gatecrew_dispatcher.revisions.service import drop_advice
from gatecrew_dispatcher.roles.service import task_roles
from gatecrew_dispatcher.roles.succession import itself_or_heir
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages import state as stages
from gatecrew_dispatcher.stages.models import CODING, PLAN, REQUIREMENTS, Stage
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.creation import create_tasks
from gatecrew_dispatcher.tasks.graph import standing_tasks
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_leader.plans import Plan, plan_in


@dataclass(frozen=True)
class Parting:
    """What lies on each side of a gate."""

    kept: list[Task]
    later_stages: list[Stage]
    later_tasks: list[Task]


def is_checkpoint(stage: Stage) -> bool:
    """The short track's gates are waived together, so they are one checkpoint."""
    return stage.status == "approved" or (stage.status == "waived" and stage.number == PLAN - 1)


def parting_at(session: Session, gate: Stage, standing: Sequence[Task] | None = None) -> Parting:
    """`standing` spares a caller with several gates reading the tasks for each."""
    later = select(Stage).filter_by(iteration_id=gate.iteration_id).where(Stage.number > gate.number)
    parting = Parting([], list(session.scalars(later.order_by(Stage.number))), [])
    later_ids = {stage.id for stage in parting.later_stages}
    for task in standing_tasks(session, gate.iteration_id) if standing is None else standing:
        (parting.later_tasks if task.stage_id in later_ids else parting.kept).append(task)
    return parting


def commit_at(session: Session, gate: Stage, kept: Sequence[Task]) -> str | None:
    """None if the base has moved since, so that the gate's commit is no longer part of the branch."""
    if gate.number < CODING:
        return gate.iteration.base
    document, work = latest_document(session, gate), [task for task in kept if task.status != "cancelled"]
    assert document, "a gate is passed on a document"
    on_branch = {task.commit for task in work if not task.in_base} or {gate.iteration.base}
    return document.commit if document.commit in on_branch and all(task.status == "merged" for task in work) else None


def require_possible(session: Session, gate: Stage) -> None:
    iteration = gate.iteration
    if iteration.status == "delivered":
        message = f"The iteration is delivered: {iteration.tag} and the default branch may be in use, and stay."
        raise Conflict(message, "Start a new iteration that undoes what you do not want.", code="iteration_closed")
    require_live(iteration)
    require_real(iteration.project)
    if not is_checkpoint(gate):
        raise Conflict(f"Stage {gate.number} is no checkpoint: it is {gate.status}.", "Choose a gate that was passed.")
    if stages.stage_numbered(session, iteration.id, gate.number + 1).status == "ready":
        raise Conflict(f"Nothing has been started since gate {gate.number}.", "Choose an earlier gate.")
    plan = latest_document(session, gate) if gate.number == PLAN else None
    standing = select(Task.id).filter_by(iteration_id=iteration.id, set_aside=False)
    if plan and session.scalar(standing.where(Task.created_at < plan.created_at).limit(1)):
        raise Conflict("That plan only adds to an earlier one.", "Choose gate 3, after which all is planned anew.")


def roll_back(tx: Transaction, gate: Stage, comment: str, trees: dict[str, str]) -> None:
    """`trees` has the tree of the gate's commit, since git is not run inside a transaction."""
    require_possible(tx.session, gate)
    iteration, parting = gate.iteration, parting_at(tx.session, gate)
    commit, left = commit_at(tx.session, gate, parting.kept), {"was_branch": iteration.branch, "was": iteration.tip}
    plan = latest_document(tx.session, gate) if gate.number == PLAN else None
    replanned = plan and _with_present_roles(tx.session, gate, plan.markdown, parting.later_tasks)
    set_aside(tx, gate, parting)
    call_off(tx, iteration)
    lift_pause_for_failures(tx, iteration)
    stages.set_status(tx, parting.later_stages[0], "ready")
    begin_generation(iteration)
    if not commit:
        queue_again(tx, parting.kept)
    elif commit != iteration.base:
        if commit not in trees:
            raise Conflict("The gate was passed anew meanwhile.", "Look at it again.")
        iteration.tip = iteration.next_tip = commit
        iteration.tip_tree = iteration.next_tip_tree = trees[commit]
    if replanned:
        require_valid(tx.session, gate, replanned)
        create_tasks(tx, parting.later_stages[0], replanned.tasks)
    elif gate.number < PLAN:
        iteration.estimate = None
    where = {"gate": gate.number, "branch": iteration.branch, "commit": iteration.tip}
    tx.emit("iteration.rolled_back", gate, number=iteration.number, reason=comment, **where, **left)
    tx.signal("landing", iteration.id)


def _with_present_roles(session: Session, gate: Stage, markdown: str, tasks: Sequence[Task]) -> Plan:
    """A role of the plan may have been renamed or deleted since. Its tasks know what became of it."""
    plan, roles = plan_in(markdown), task_roles(session, gate.iteration.project.organisation_id)
    by_key = {task.key: task for task in tasks}
    for planned in plan.tasks:
        if planned.role not in roles and planned.key in by_key:
            planned.role = itself_or_heir(session, by_key[planned.key].role).name
    return plan


def set_aside(tx: Transaction, gate: Stage, parting: Parting) -> None:
    """All that came after the gate stays readable, and stops counting."""
    stage_ids = [stage.id for stage in parting.later_stages]
    cancel_jobs(tx, Job.stage_id.in_(stage_ids), Job.kind.not_in(("check", "review")))
    tx.session.execute(update(Decision).where(Decision.stage_id.in_(stage_ids)).values(superseded=True))
    answered = update(Question).where(Question.stage_id.in_(stage_ids), Question.status == "answered")
    tx.session.execute(answered.values(status="superseded"))
    for task in parting.later_tasks:
        drop_advice(tx, task)
        note = f"Set aside after gate {gate.number}. It was {task.status.replace('_', ' ')} on {gate.iteration.branch}."
        # No plan can use `~`, so the plain key is free again and this one stays unique.
        task.key, task.set_aside = f"{task.key}~{gate.iteration.generation}", True
        task.approval_id = task.landing_commit = None
        tasks.set_status(tx, task, "cancelled", note=note)
    if gate.number < PLAN:
        settle_changes(tx, gate.iteration_id)
    if gate.number < REQUIREMENTS:
        tx.session.execute(update(Requirement).filter_by(iteration_id=gate.iteration_id).values(set_aside=True))
    for stage in parting.later_stages:
        stage.revises = False
        if stage.status != "locked":
            stages.set_status(tx, stage, "locked")


def begin_generation(iteration: Iteration) -> None:
    iteration.generation += 1
    iteration.round += 1
    iteration.begin_at(iteration.base, iteration.base_tree)
