"""The rules for what waits, which the inbox and notifications share."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import MappingResult, RowMapping, Select, func, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from gatecrew.text import one_line
from gatecrew_dispatcher.budgets.models import BudgetScope
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.memory.models import Lesson
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.proposals.models import Proposal
from gatecrew_dispatcher.pulls.models import PullRequest
from gatecrew_dispatcher.questions.models import Question
from gatecrew_dispatcher.stages.models import STAGE_NAMES, Stage
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.web.fields import Output

Projects = Select[str] | list[str]
Kind = Literal[
    "stage_ready",
    "stage_review",
    "stage_failed",
    "task_review",
    "task_proposed",
    "task_taken",
    "task_failed",
    "budget_reached",
    "question",
    "proposal",
    "lessons",
    "pull_failed",
    "sync_failed",
]
_STAGES: dict[str, Kind] = {"ready": "stage_ready", "in_review": "stage_review", "failed": "stage_failed"}
_TASKS: dict[str, Kind] = {"in_review": "task_review", "waiting": "task_proposed", "failed": "task_failed"}


class StackPlace(Output):
    position: int
    """1 is the bottom."""
    size: int


class InboxItem(Output):
    kind: Kind
    project_id: str
    project: str
    demo: bool
    iteration_id: str | None
    iteration_number: int | None
    """Unset for a proposed iteration."""
    stage_id: str | None = None
    stage: int | None = None
    """Unset for proposals, lessons and pull requests."""
    proposal_id: str | None = None
    question_id: str | None = None
    task_id: str | None = None
    task_key: str | None = None
    stack: StackPlace | None = None
    title: str
    error: str | None = None
    held_by: BudgetScope | None = None
    """The budget that is reached."""
    since: datetime


def waiting_in(session: Session, projects: Projects, username: str = "", first: int | None = None) -> list[InboxItem]:
    """The oldest first. A task that is being done by hand waits only for the user who took it."""

    def oldest(query: Select[*tuple[Any, ...]], key: InstrumentedAttribute[str]) -> MappingResult:
        return session.execute(query.order_by("since", key).limit(first)).mappings()

    stages = _waiting(projects, Stage.status, Stage.error, Stage.changed_at.label("since")).where(
        Stage.status.in_(_STAGES)
    )
    holds = _waiting(projects, Job.task_id, Task.key.label("task_key"), Job.held_by, Job.created_at.label("since"))
    holds = holds.join(Job, Job.stage_id == Stage.id).outerjoin(Task, Task.id == Job.task_id)
    holds = holds.where(Job.status == "ready", Job.held_by.is_not(None)).order_by(Job.id.desc())
    # One item for each budget, however many jobs wait for it.
    budgets = {
        (row["iteration_id"], row["held_by"], row["held_by"] == "task" and row["task_id"]): row
        for row in session.execute(holds).mappings()
    }
    found = [
        *(
            {**row, "kind": "budget_reached", "title": f"The {row['held_by']} budget is reached", "error": None}
            for row in budgets.values()
        ),
        *(
            {**row, "kind": _STAGES[row["status"]], "title": STAGE_NAMES[row["stage"]]}
            for row in oldest(stages, Stage.id)
        ),
        *map(_of_task, oldest(_tasks(projects, username), Task.id)),
        *(
            {**row, "kind": "question", "title": one_line(row["card"].question, 200)}
            for row in oldest(_questions(projects), Question.id)
        ),
        *({**row, "kind": "proposal"} for row in oldest(_proposals(projects), Proposal.id)),
        *(
            {**row, "kind": "lessons", "title": f"Lessons from iteration {row['iteration_number']}"}
            for row in oldest(_lessons(projects), Iteration.id)
        ),
        *(
            {**row, "kind": "sync_failed" if row["state"] == "merged" else "pull_failed"}
            for row in oldest(_failed_pulls(projects), PullRequest.id)
        ),
    ]
    return [InboxItem.model_validate(item) for item in sorted(found, key=lambda item: item["since"])[:first]]


def waiting_among(session: Session, projects: Projects, username: str, task_ids: Collection[str]) -> list[InboxItem]:
    rows = session.execute(_tasks(projects, username).where(Task.id.in_(task_ids))).mappings()
    return [InboxItem.model_validate(_of_task(row)) for row in rows]


def _of_task(row: RowMapping) -> dict[str, Any]:
    return {**row, "kind": "task_taken" if row["assignee"] and row["status"] == "waiting" else _TASKS[row["status"]]}


def _in_projects(projects: Projects, *columns: Any) -> Select[*tuple[Any, ...]]:
    project = (Project.id.label("project_id"), Project.name.label("project"), Project.demo)
    iteration = (Iteration.id.label("iteration_id"), Iteration.number.label("iteration_number"))
    return (
        select(*project, *iteration, *columns).select_from(Project).where(Project.id.in_(projects), ~Project.archived)
    )


def _waiting(projects: Projects, *columns: Any) -> Select[*tuple[Any, ...]]:
    query = _in_projects(projects, Stage.id.label("stage_id"), Stage.number.label("stage"), *columns)
    query = query.join(Iteration, Iteration.project_id == Project.id).join(Stage, Stage.iteration_id == Iteration.id)
    return query.where(Iteration.status == "open")


def _tasks(projects: Projects, username: str) -> Select[*tuple[Any, ...]]:
    columns = (
        Task.status,
        Task.error,
        Task.changed_at.label("since"),
        Task.id.label("task_id"),
        Task.key.label("task_key"),
        Task.title,
        Task.assignee,
    )
    tasks = _waiting(projects, *columns).join(Task, (Task.iteration_id == Iteration.id) & (Task.stage_id == Stage.id))
    return tasks.where(
        Task.status.in_(_TASKS), (Task.status != "waiting") | Task.proposed | (Task.assignee == username)
    )


def _questions(projects: Projects) -> Select[*tuple[Any, ...]]:
    """Also of a paused iteration, which a red line may have paused."""
    place = (Question.stage_id, Stage.number.label("stage"), Question.task_id, Task.key.label("task_key"))
    query = _in_projects(
        projects, Question.id.label("question_id"), Question.card, Question.created_at.label("since"), *place
    )
    query = query.join(Question, Question.project_id == Project.id).where(Question.status == "open")
    query = query.join(Iteration, Iteration.id == Question.iteration_id).join(Stage, Stage.id == Question.stage_id)
    return query.outerjoin(Task, Task.id == Question.task_id)


def _proposals(projects: Projects) -> Select[*tuple[Any, ...]]:
    query = _in_projects(projects, Proposal.id.label("proposal_id"), Proposal.title, Proposal.created_at.label("since"))
    query = query.join(Proposal, Proposal.project_id == Project.id).where(Proposal.status == "open")
    # Words alone leave nothing to decide, and their task is listed already.
    query = query.where((Proposal.kind != "diagnosis") | Proposal.actions.is_not(None))
    return query.outerjoin(Iteration, Iteration.id == Proposal.iteration_id)


def _lessons(projects: Projects) -> Select[*tuple[Any, ...]]:
    """One item for each iteration. Its time stays as its lessons are decided, so that it is announced once."""
    query = _in_projects(projects, func.min(Lesson.created_at).label("since"))
    query = query.join(Lesson, Lesson.project_id == Project.id)
    query = query.join(Iteration, (Iteration.project_id == Project.id) & (Iteration.number == Lesson.iteration_number))
    return query.group_by(Project.id, Iteration.id).having(func.count().filter(Lesson.status == "proposed") > 0)


def _failed_pulls(projects: Projects) -> Select[*tuple[Any, ...]]:
    columns = (PullRequest.branch.label("title"), PullRequest.error, PullRequest.changed_at.label("since"))
    query = _in_projects(projects, PullRequest.state, *columns).join(PullRequest, PullRequest.project_id == Project.id)
    query = query.join(Iteration, Iteration.id == PullRequest.iteration_id).where(Iteration.status != "abandoned")
    return query.where(PullRequest.error.is_not(None), PullRequest.retry_at.is_(None))
