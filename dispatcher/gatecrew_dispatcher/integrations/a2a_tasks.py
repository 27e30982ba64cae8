"""Iterations, seen as A2A tasks. Nothing is stored for the protocol: a task's context is its project."""

from collections.abc import Collection, Sequence
from hashlib import sha256

from a2a.helpers import new_data_part
from a2a.types import Artifact, ListTasksRequest, ListTasksResponse, Message, Part, Role, Task, TaskState, TaskStatus
from a2a.utils.errors import UnsupportedOperationError
from a2a.utils.task import validate_page_size
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session, aliased

from gatecrew_dispatcher.access import find, projects_of
from gatecrew_dispatcher.documents.models import Document
from gatecrew_dispatcher.integrations.visitor import Visitor
from gatecrew_dispatcher.integrations.waits import Wait, waits_by_iteration
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.releases.models import Release
from gatecrew_dispatcher.stages.models import STAGE_NAMES, Stage
from gatecrew_dispatcher.web.paging import Window

WORKING, INPUT_REQUIRED = TaskState.TASK_STATE_WORKING, TaskState.TASK_STATE_INPUT_REQUIRED
ENDED = {
    "abandoned": TaskState.TASK_STATE_CANCELED,
    "delivered": TaskState.TASK_STATE_COMPLETED,
    "merged": TaskState.TASK_STATE_COMPLETED,
}
MAX_WAITS, PAGE = 20, 50


def task_of(visitor: Visitor, iteration_id: str) -> Task:
    with visitor.runtime.read() as session:
        iteration = find(session, visitor.caller, Iteration, iteration_id)
        waits = waits_by_iteration(session, [iteration.project_id], visitor.site)
        return _tasks(session, visitor.site, [iteration], waits, with_artifacts=True)[0]


def tasks_of(visitor: Visitor, asked: ListTasksRequest) -> ListTasksResponse:
    if asked.HasField("status_timestamp_after"):
        raise UnsupportedOperationError("Statuses have no timestamps here. Filter by context or status.")
    if asked.HasField("page_size"):
        validate_page_size(asked.page_size)
    window = Window(asked.page_size or PAGE, asked.page_token)
    projects = projects_of(visitor.caller)
    with visitor.runtime.read() as session:
        waits = waits_by_iteration(session, projects, visitor.site)
        query = select(Iteration).where(Iteration.project_id.in_(projects))
        query = query.filter_by(project_id=asked.context_id) if asked.context_id else query
        query = query.where(_in_state(asked.status, waits)) if asked.status else query
        total = session.scalars(query.with_only_columns(func.count(Iteration.id))).one()
        rows = session.scalars(window.cut(query, Iteration.id, newest_first=True)).all()
        tasks = _tasks(session, visitor.site, rows[: window.limit], waits, with_artifacts=asked.include_artifacts)
    following = tasks[-1].id if len(rows) > window.limit else ""
    return ListTasksResponse(tasks=tasks, next_page_token=following, page_size=window.limit, total_size=total)


def _in_state(state: int, waiting: Collection[str]) -> ColumnElement[bool]:
    held = (Iteration.status == "paused") | Iteration.id.in_(list(waiting)) | Iteration.project.has(Project.archived)
    if state in (WORKING, INPUT_REQUIRED):
        return Iteration.status.not_in(list(ENDED)) & (~held if state == WORKING else held)
    return Iteration.status.in_([status for status in ENDED if ENDED[status] == state])


def _tasks(
    session: Session, site: str, iterations: Sequence[Iteration], waits: dict[str, list[Wait]], *, with_artifacts: bool
) -> list[Task]:
    tasks = {
        each.id: Task(
            id=each.id,
            context_id=each.project_id,
            status=_status(site, each, waits.get(each.id, [])[:MAX_WAITS]),
            metadata={"number": each.number, "branch": each.branch},
        )
        for each in iterations
    }
    if with_artifacts:
        _add_documents(session, tasks)
        for release in session.scalars(select(Release).where(Release.iteration_id.in_(list(tasks)))):
            url = f"{site}/api/projects/{release.project_id}/package?tag={release.tag}"
            package = Part(url=url, filename=f"{release.tag}.tar.gz", media_type="application/gzip")
            about = {"tag": release.tag, "commit": release.commit}
            delivery = Artifact(artifact_id="delivery", name="Package", parts=[package], metadata=about)
            tasks[release.iteration_id].artifacts.append(delivery)
    return list(tasks.values())


def _add_documents(session: Session, tasks: dict[str, Task]) -> None:
    other = aliased(Document)
    latest = select(func.max(other.version)).where(other.stage_id == Stage.id).correlate(Stage).scalar_subquery()
    query = select(Stage.iteration_id, Stage.number, Document.version, Document.markdown)
    query = query.join(Document, Document.stage_id == Stage.id).where(Document.version == latest)
    for iteration_id, number, version, markdown in session.execute(
        query.where(Stage.iteration_id.in_(list(tasks))).order_by(Stage.number)
    ):
        parts = [Part(text=markdown, media_type="text/markdown")]
        tasks[iteration_id].artifacts.append(
            Artifact(
                artifact_id=f"stage-{number}", name=STAGE_NAMES[number], parts=parts, metadata={"version": version}
            )
        )


def _status(site: str, iteration: Iteration, waits: list[Wait]) -> TaskStatus:
    if iteration.status in ENDED:
        return TaskStatus(state=ENDED[iteration.status])
    lines = [f"{wait.title} ({wait.kind.replace('_', ' ')}): {wait.url}" for wait in waits]
    if iteration.project.archived or iteration.status == "paused":
        why = "The project is archived" if iteration.project.archived else "The iteration is paused"
        lines.append(f"{why}: {site}/projects/{iteration.project_id}?iteration={iteration.id}")
    if not lines:
        return TaskStatus(state=WORKING)
    text = "\n".join(["This waits for a person.", *lines])
    message = Message(
        message_id=sha256(text.encode()).hexdigest()[:32],  # The same words are the same message, on any dispatcher.
        task_id=iteration.id,
        context_id=iteration.project_id,
        role=Role.ROLE_AGENT,
        parts=[Part(text=text), new_data_part({"waiting": [wait.model_dump() for wait in waits]})],
    )
    return TaskStatus(state=INPUT_REQUIRED, message=message)
