"""The part of stages 5 to 7's documents that the system writes, from git and the real run of the checks."""

from collections.abc import Sequence

from sqlalchemy import Row, select
from sqlalchemy.orm import Session

from gatecrew.sections import RECORD_MARK
from gatecrew.templates import templates_of
from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.decisions.models import DECIDER, Decision
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.requirements.service import evidence_for
from gatecrew_dispatcher.revisions.models import Revision
from gatecrew_dispatcher.stages.models import DELIVERY, Stage
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.usage.estimates import effort_so_far
from gatecrew_dispatcher.users.models import User
from gatecrew_leader.phrases import phrases_for
from gatecrew_leader.requirements import headline

_TEMPLATES = templates_of("gatecrew_dispatcher.documents", "templates")
_TEMPLATES.filters["headline"] = headline


def with_record(session: Session, stage: Stage, markdown: str, check_run_id: str) -> str:
    """Neither a model nor an edit can change the figures: they are written anew into every version."""
    return (
        f"{markdown.partition(RECORD_MARK)[0].rstrip()}\n\n{RECORD_MARK}\n\n{record_of(session, stage, check_run_id)}"
    )


def tasks_on_record(session: Session, iteration: Iteration) -> Sequence[Row[Task, Revision, str]]:
    """Each with its revision and who approved that."""
    query = (
        select(Task, Revision, DECIDER)
        .outerjoin(Revision, Revision.id == Task.revision_id)
        .outerjoin(Decision, Decision.id == Task.approval_id)
        .outerjoin(User, User.id == Decision.user_id)
        .where(Task.iteration_id == iteration.id, ~Task.set_aside)
        .order_by(Task.changed_at, Task.approval_id)
    )
    return session.execute(query).all()


def record_of(session: Session, stage: Stage, check_run_id: str, *, with_summaries: bool = False) -> str:
    iteration, report = stage.iteration, session.get_one(CheckRun, check_run_id).report
    tasks = tasks_on_record(session, iteration)
    return _TEMPLATES.get_template("record.md").render(
        say=phrases_for(iteration.brief),
        stage=stage.number,
        iteration=iteration,
        tasks=tasks,
        results=report.results if report else (),
        evidence=evidence_for(session, iteration, report),
        actual=effort_so_far(session, iteration) if stage.number == DELIVERY else None,
        with_summaries=with_summaries,
        failures=_last_failures([task for task, _, _ in tasks], session) if with_summaries else {},
    )


def _last_failures(tasks: list[Task], session: Session) -> dict[str, str | None]:
    """Of the cancelled tasks, by key. Cancelling clears a task's own error."""
    if not (keys := {task.id: task.key for task in tasks if task.status == "cancelled"}):
        return {}
    failed = select(Job.subject, Job.error).where(Job.subject.in_(keys), Job.status == "failed").order_by(Job.id)
    return {keys[subject]: error for subject, error in session.execute(failed)}
