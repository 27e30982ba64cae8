from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from gatecrew.text import one_line
from gatecrew_dispatcher.access import find, projects_of
from gatecrew_dispatcher.documents.models import Document
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.stages.models import STAGE_NAMES, Stage
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Output
from gatecrew_dispatcher.web.paging import Page, Paging

router = APIRouter(prefix="/api/search", tags=["Search"])
MAX_HITS, MAX_WORDS, EXCERPT_CHARACTERS = 100, 8, 200


class Hit(Output):
    kind: Literal["document", "task"]
    project_id: str
    project: str
    iteration_id: str
    iteration_number: int
    stage: int
    task_id: str | None = None
    task_key: str | None = None
    title: str
    excerpt: str
    """The source text around the first word."""
    created_at: datetime


@router.get("")
def search(
    q: Annotated[str, Query(max_length=200, pattern=r"\S", description="Every word must occur.")],
    caller: SignedIn,
    runtime: Running,
    window: Paging,
    project_id: str | None = None,
) -> Page[Hit]:
    """The newest hundred tasks and hundred documents that match. Only latest versions are searched."""
    with runtime.read() as session:
        scope = Project.id.in_([find(session, caller, Project, project_id).id] if project_id else projects_of(caller))
        hits = list(_hits(session, scope, q.split()[:MAX_WORDS]))
    return window.of(sorted(hits, key=lambda hit: hit.created_at, reverse=True))


def _hits(session: Session, scope: ColumnElement[bool], words: list[str]) -> Iterator[Hit]:
    def matching(text: ColumnElement[str] | InstrumentedAttribute[str], *columns: Any) -> Select[*tuple[Any, ...]]:
        place = (Project.id.label("project_id"), Project.name.label("project"), Stage.iteration_id)
        numbers = (Iteration.number.label("iteration_number"), Stage.number.label("stage"))
        query = select(*place, *numbers, text.label("text"), *columns).select_from(Stage).join(Iteration).join(Project)
        return query.where(scope, *(text.icontains(word, autoescape=True) for word in words)).limit(MAX_HITS)

    documents = matching(Document.markdown, Document.created_at).order_by(Document.id.desc())
    documents = documents.join(Document, (Document.stage_id == Stage.id) & (Document.version == Stage.version))
    for row in session.execute(documents).mappings():
        yield Hit(**row, kind="document", title=STAGE_NAMES[row["stage"]], excerpt=_excerpt(row["text"], words[0]))
    named = (Task.id.label("task_id"), Task.key.label("task_key"), Task.title, Task.description, Task.created_at)
    tasks = matching(Task.key + " " + Task.title + " " + Task.description, *named).join(Task, Task.stage_id == Stage.id)
    for row in session.execute(tasks.order_by(Task.id.desc())).mappings():
        yield Hit(**row, kind="task", excerpt=_excerpt(row["description"], words[0]))


def _excerpt(text: str, word: str) -> str:
    start = max(0, text.lower().find(word.lower()) - EXCERPT_CHARACTERS // 3)
    return ("…" if start else "") + one_line(text[start : start + 2 * EXCERPT_CHARACTERS], EXCERPT_CHARACTERS)
