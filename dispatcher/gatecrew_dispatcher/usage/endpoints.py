from datetime import timedelta
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from sqlalchemy import Select, String, cast, func, select

from gatecrew_dispatcher.access import find, projects_of
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.usage.models import ModelCall
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Output
from gatecrew_dispatcher.web.paging import Page, Paging

router = APIRouter(prefix="/api/usage", tags=["Usage"])
Grouping = Literal["project", "iteration", "stage", "task", "model", "day"]

_DAY = func.substr(cast(ModelCall.created_at, String), 1, 10)
_GROUPS: dict[Grouping, tuple[Any, Any, Any]] = {
    "project": (Project.id, Project.name, Project),
    "iteration": (Iteration.id, Iteration.number, Iteration),
    "stage": (Stage.number, Stage.number, Stage),
    "task": (Task.id, Task.key, Task),
    "model": (ModelCall.model, ModelCall.model, None),
    "day": (_DAY, _DAY, None),
}


class UsageView(Output):
    key: str
    label: str
    calls: int
    input_tokens: int
    """Cached tokens included."""
    cached_tokens: int
    output_tokens: int
    cost: float | None
    """US dollars for the calls whose price is known; unset when none is."""
    unpriced_calls: int


@router.get("")
def list_usage(
    caller: SignedIn,
    runtime: Running,
    window: Paging,
    by: Grouping = "project",
    project_id: str | None = None,
    iteration_id: str | None = None,
    days: Annotated[int | None, Query(ge=1, le=3650, description="Only the last so many days.")] = None,
) -> Page[UsageView]:
    """Tokens and cost in one iteration, one project, or all of yours."""
    key, label, table = _GROUPS[by]
    sums = [
        func.sum(column)
        for column in (ModelCall.input_tokens, ModelCall.cached_tokens, ModelCall.output_tokens, ModelCall.cost)
    ]
    query: Select[*tuple[Any, ...]] = select(key, label, func.count(), *sums, func.count() - func.count(ModelCall.cost))
    query = query.select_from(ModelCall).where(ModelCall.project_id.in_(projects_of(caller)))
    if days:
        query = query.where(ModelCall.created_at > now() - timedelta(days=days))
    with runtime.read() as session:
        if project_id:
            query = query.where(ModelCall.project_id == find(session, caller, Project, project_id).id)
        if iteration_id:
            query = query.where(ModelCall.iteration_id == find(session, caller, Iteration, iteration_id).id)
        rows = session.execute((query.join(table) if table else query).group_by(key, label).order_by(key))
        names = list(UsageView.model_fields)
        return window.of(
            [UsageView(**dict(zip(names, [str(row[0]), str(row[1]), *row[2:]], strict=True))) for row in rows]
        )
