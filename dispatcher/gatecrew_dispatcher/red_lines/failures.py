"""Tasks that fail one after another usually share a cause, and more of them would only cost money."""

from sqlalchemy import func, select

from gatecrew.cards import Card
from gatecrew.text import one_line
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.service import pause, resume
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.questions.cards import open_cards
from gatecrew_dispatcher.questions.models import Question
from gatecrew_dispatcher.revisions.models import Revision
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Task


def stop_at_failures(tx: Transaction, job: Job) -> None:
    iteration = job.iteration
    if job.kind != "task" or iteration.status != "open" or not (limit := iteration.project.red_lines.failures):
        return
    success = select(func.max(Revision.created_at)).join(Task, Task.id == Revision.task_id)
    asked = select(func.max(Question.created_at)).filter_by(iteration_id=iteration.id, job_id=None)
    marks = (tx.session.scalar(query) for query in (success.where(Task.iteration_id == iteration.id), asked))
    since = max(filter(None, marks), default=iteration.created_at)
    failed = select(Task).filter_by(iteration_id=iteration.id, status="failed").where(Task.changed_at > since)
    if len(tasks := tx.session.scalars(failed.order_by(Task.changed_at)).all()) >= limit:
        causes = "\n".join(f"{task.key}: {one_line(task.error or '', 300)}" for task in tasks[:20])
        question = f"{len(tasks)} tasks failed in a row, so the iteration is paused. Go on with the others?\n\n{causes}"
        pause(tx, iteration)
        open_cards(tx, job, [Card(question=question, red_line="failures")], holds_job=False)


def lift_pause_for_failures(tx: Transaction, iteration: Iteration) -> None:
    """Resuming takes the card away. A pause that a person made, or chose to keep, has no open card and stays."""
    if tx.session.scalar(select(Question.id).filter_by(iteration_id=iteration.id, job_id=None, status="open").limit(1)):
        resume(tx, iteration)
