from collections.abc import Sequence
from datetime import datetime

from fastapi import APIRouter
from sqlalchemy import select
from sqlalchemy.orm import Session, lazyload, load_only

from gatecrew.errors import Conflict
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.checkpoints import service
from gatecrew_dispatcher.documents.service import latest_document
from gatecrew_dispatcher.iterations.schemas import Selected
from gatecrew_dispatcher.landing.branch import complete_move
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.stages.rules import UNSTARTED
from gatecrew_dispatcher.tasks.graph import standing_tasks
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Comment, Input, Output
from gatecrew_dispatcher.web.paging import Page, Paging

router = APIRouter(prefix="/api", tags=["Checkpoints"])


class Rollback(Input):
    comment: Comment = ""
    """Why, for the audit trail."""


class CheckpointView(Output):
    stage_id: str
    number: int
    name: str
    version: int
    passed_at: datetime
    commit: str | None
    """Where the new branch would begin. Unset if the base has moved, so that the gate's tasks would land again."""
    later_stages: list[int]
    """Those that a rollback would set aside."""
    later_tasks: list[str]
    """Likewise, by their keys."""
    obstacle: str | None
    """Why it cannot be rolled back to now."""


class RolledBack(Output):
    branch: str
    commit: str
    earlier_branch: str
    """It keeps what was set aside."""


@router.get("/checkpoints")
def list_checkpoints(selected: Selected, caller: SignedIn, runtime: Running, window: Paging) -> Page[CheckpointView]:
    """An iteration's passed gates, each with what rolling back to it would set aside."""
    with runtime.read() as session:
        iteration_id = selected.iteration(session, caller).id
        stages = session.scalars(select(Stage).filter_by(iteration_id=iteration_id).order_by(Stage.number)).all()
        needed = load_only(Task.stage_id, Task.key, Task.status, Task.commit, Task.in_base)
        tasks = standing_tasks(session, iteration_id, needed, lazyload("*"))
        return window.of([_view(session, gate, tasks) for gate in stages if service.is_checkpoint(gate)])


@router.post("/stages/{stage_id}/rollback")
def roll_back(stage_id: str, body: Rollback, caller: SignedIn, runtime: Running) -> RolledBack:
    """Return documents, tasks and code to the moment after this gate was passed. What came later stays readable."""
    with runtime.read() as session:
        gate = find(session, caller, Stage, stage_id, "reviewer")
        service.require_possible(session, gate)
        document = latest_document(session, gate)
    commit = document.commit if document else None
    trees = {commit: runtime.repository(gate.project_id).tree_of(commit)} if commit else {}
    with runtime.write(caller) as tx:
        gate = find(tx.session, caller, Stage, stage_id, "reviewer")
        iteration, earlier = gate.iteration, gate.iteration.branch
        service.roll_back(tx, gate, body.comment, trees)
    complete_move(runtime, iteration)
    return RolledBack(branch=iteration.branch, commit=iteration.tip, earlier_branch=earlier)


def _view(session: Session, gate: Stage, tasks: Sequence[Task]) -> CheckpointView:
    parting, obstacle = service.parting_at(session, gate, tasks), None
    try:
        service.require_possible(session, gate)
    except Conflict as refusal:
        obstacle = str(refusal)
    return CheckpointView(
        stage_id=gate.id,
        number=gate.number,
        name=gate.name,
        version=gate.version,
        passed_at=gate.changed_at,
        commit=service.commit_at(session, gate, parting.kept),
        later_stages=[stage.number for stage in parting.later_stages if stage.status not in UNSTARTED],
        later_tasks=[task.key for task in parting.later_tasks],
        obstacle=obstacle,
    )
