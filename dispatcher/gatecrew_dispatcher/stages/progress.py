"""Moves an iteration on from wherever it is. It follows every change to a task, and is harmless to repeat."""

from sqlalchemy import select

from gatecrew_dispatcher.checks.service import ensure_run
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import Job, JobInputs
from gatecrew_dispatcher.jobs.queue import active_jobs, cancel_jobs, enqueue
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages import state as stages
from gatecrew_dispatcher.stages.models import CODING, Stage
from gatecrew_dispatcher.stages.rules import UNSTARTED
from gatecrew_dispatcher.tasks import rules
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.models import Task


def settle(tx: Transaction, iteration: Iteration) -> None:
    stage = stages.current_stage(tx.session, iteration.id)
    if not stage or stage.number < CODING or iteration.status == "abandoned":
        return
    nodes = tasks.unlanded(tx.session, iteration.id)
    if any(node.status != "cancelled" for node in nodes.values()):
        _release_tasks(tx, iteration, nodes)
    elif stage.status == "working":
        _conclude(tx, iteration, stage)


def reopen(tx: Transaction, iteration: Iteration) -> None:
    """The branch or its checks are about to change, so a report on them is no longer the one to approve."""
    stage = stages.current_stage(tx.session, iteration.id)
    if stage and stage.number >= CODING and stage.status not in UNSTARTED:
        cancel_jobs(tx, Job.subject == stage.id)
        stage.round += 1
        if stage.status != "working":
            stages.set_status(tx, stage, "working")


def _release_tasks(tx: Transaction, iteration: Iteration, nodes: dict[str, rules.Node]) -> None:
    due = _due_tasks(tx, iteration) if any(node.status == "blocked" for node in nodes.values()) else set()
    for task_id, node in nodes.items():
        if node.status == "blocked" or (node.dependencies and node.status == "ready"):
            may_start = rules.may_start(task_id, nodes, work_ahead=tx.runtime.settings.work_ahead)
            if node.status == "blocked" and may_start and task_id in due:
                task = tx.session.get_one(Task, task_id)
                tasks.set_status(tx, task, "ready")
                enqueue(tx, "task", task, iteration)
            elif node.status == "ready" and not may_start:
                cancel_jobs(tx, Job.subject == task_id)
                tasks.set_status(tx, tx.session.get_one(Task, task_id), "blocked")


def _due_tasks(tx: Transaction, iteration: Iteration) -> set[str]:
    """Those of the earliest stage that has open tasks, once a person has started that stage."""
    open_tasks = (Task.iteration_id == iteration.id) & Task.status.not_in(rules.CLOSED)
    earliest = tx.session.scalars(select(Stage).join(Task).where(open_tasks).order_by(Stage.number).limit(1)).one()
    if earliest.status in UNSTARTED:
        return set()
    return set(tx.session.scalars(select(Task.id).filter_by(stage_id=earliest.id, status="blocked")))


def _conclude(tx: Transaction, iteration: Iteration, stage: Stage) -> None:
    if active_jobs(tx, Job.subject == stage.id):
        return
    occasion = f"{stage.id}/{stage.round}"
    run = ensure_run(tx, iteration, owner=stage, commit=iteration.tip, tree=iteration.tip_tree, occasion=occasion)
    if run.status == "error":
        stages.set_status(tx, stage, "failed", error=run.error)
    elif run.status != "pending":
        enqueue(tx, "document", stage, iteration, inputs=JobInputs(check_run_id=run.id))
