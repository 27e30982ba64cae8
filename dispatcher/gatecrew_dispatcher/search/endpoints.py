from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from sqlalchemy import MappingResult, Select, or_, select
from sqlalchemy.orm import Session
from sqlalchemy.sql.operators import contains_op, icontains_op

from gatecrew.text import one_line
from gatecrew_dispatcher.access import projects_asked_for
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
        projects = projects_asked_for(session, caller, project_id)
        hits = list(_hits(session, projects, q.split()[:MAX_WORDS]))
    return window.of(sorted(hits, key=lambda hit: hit.created_at, reverse=True))


def _hits(session: Session, projects: Select[str] | list[str], words: list[str]) -> Iterator[Hit]:
    # SQLite's LIKE ignores case by itself, and lowering every text first would double the time.
    contains: Any = contains_op if session.get_bind().dialect.name == "sqlite" else icontains_op

    def matching(table: type[Document | Task], *texts: Any) -> Select[str]:
        """Only ids, so that the search of each project can stop as soon as its rows are too old."""
        found = (or_(*(contains(text, word, autoescape=True) for text in texts)) for word in words)
        return select(table.id).where(table.project_id.in_(projects), *found).order_by(table.id.desc()).limit(MAX_HITS)

    def shown(table: type[Document | Task], ids: Select[str], *columns: Any) -> MappingResult:
        place = (Project.id.label("project_id"), Project.name.label("project"), Stage.iteration_id)
        numbers = (Iteration.number.label("iteration_number"), Stage.number.label("stage"))
        query = select(*place, *numbers, table.created_at, *columns).select_from(Stage).join(Iteration).join(Project)
        query = query.join(table, table.stage_id == Stage.id).where(table.id.in_(ids.correlate(None)))
        return session.execute(query.order_by(table.id.desc())).mappings()

    latest = Document.version == select(Stage.version).where(Stage.id == Document.stage_id).scalar_subquery()
    for row in shown(Document, matching(Document, Document.markdown).where(latest), Document.markdown):
        yield Hit(**row, kind="document", title=STAGE_NAMES[row["stage"]], excerpt=_excerpt(row["markdown"], words[0]))
    named = (Task.id.label("task_id"), Task.key.label("task_key"), Task.title, Task.description)
    for row in shown(Task, matching(Task, Task.description, Task.title, Task.key), *named):
        yield Hit(**row, kind="task", excerpt=_excerpt(row["description"], words[0]))


def _excerpt(text: str, word: str) -> str:
    start = max(0, text.lower().find(word.lower()) - EXCERPT_CHARACTERS // 3)
    return ("…" if start else "") + one_line(text[start : start + 2 * EXCERPT_CHARACTERS], EXCERPT_CHARACTERS)
