from fastapi import APIRouter
from sqlalchemy import select

from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.decisions.models import Decision
from gatecrew_dispatcher.decisions.schemas import DecisionView
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api", tags=["Decisions"])


@router.get("/stages/{stage_id}/decisions")
def list_stage_decisions(stage_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[DecisionView]:
    """Every approval and rejection at a gate, the oldest first."""
    with runtime.read() as session:
        query = select(Decision).filter_by(stage_id=find(session, caller, Stage, stage_id).id, task_id=None)
        return window.page(session, query, Decision.id, each(DecisionView))


@router.get("/tasks/{task_id}/decisions")
def list_task_decisions(task_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[DecisionView]:
    """Every review of a task, the oldest first."""
    with runtime.read() as session:
        query = select(Decision).filter_by(task_id=find(session, caller, Task, task_id).id)
        return window.page(session, query, Decision.id, each(DecisionView))
