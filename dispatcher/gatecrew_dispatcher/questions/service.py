"""A person's answer, and the work that goes on after it."""

from collections.abc import Sequence

from sqlalchemy import select

from gatecrew.errors import Conflict, InvalidInput
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.service import resume
from gatecrew_dispatcher.iterations.state import require_live
from gatecrew_dispatcher.jobs.models import Job, SavedStep
from gatecrew_dispatcher.jobs.results import fail
from gatecrew_dispatcher.questions.cards import close_card
from gatecrew_dispatcher.questions.models import Answer, Question
from gatecrew_dispatcher.questions.rules import fitting, in_words
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages import state as stages
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.models import Task


def answer_question(tx: Transaction, question: Question, given: Answer | None, comment: str) -> None:
    """Without an answer, it is left to the agent."""
    if given is None and question.card.red_line:
        raise InvalidInput("A red line cannot be left to the agent.", "Answer true or false.", field="answer")
    answer = None if given is None else fitting(question.card, given)
    if question.status == "answered":
        if (answer, comment or question.comment) == (question.answer, question.comment):
            return
        raise Conflict(f"{question.answered_by} has given another answer.", "Send the agent a note.", code="answered")
    if question.status == "cancelled":
        raise Conflict("The work that asked this was stopped.", "There is nothing to do.", code="cancelled")
    require_live(question.iteration)
    question.answer, question.comment = answer, comment
    question.answered_by, question.answered_at = tx.caller.username, now()
    close_card(tx, question, "answered")
    if question.job_id:
        _go_on(tx, tx.session.get_one(Job, question.job_id))
    elif answer and question.iteration.status == "paused":
        resume(tx, question.iteration)


def _go_on(tx: Transaction, job: Job) -> None:
    step = tx.session.get_one(SavedStep, (job.id, job.steps - 1))
    asked = select(Question).where(Question.job_id == job.id, Question.created_at >= step.created_at)
    questions = tx.session.scalars(asked).all()
    if any(question.status == "open" for question in questions):
        return
    job.awaits_answer, job.not_before = False, now()
    if stop := next((each for each in questions if each.card.call is None and not each.answer), None):
        fail(tx, job, f"{stop.answered_by} stopped it at a red line. {stop.comment}".strip())
        return
    _put_answers_in(step, questions)
    if job.kind == "task":
        tasks.set_status(tx, tx.session.get_one(Task, job.subject), "ready")
    else:
        stages.set_status(tx, tx.session.get_one(Stage, job.subject), "working")
    tx.signal("jobs", job.queue)


def _put_answers_in(saved: SavedStep, questions: Sequence[Question]) -> None:
    """As the results of the calls that asked, so that any worker resumes as if they had just returned."""
    results = list(saved.step.results)
    for call, result in enumerate(results):
        if said := [in_words(each.card, each.answer, each.comment) for each in questions if each.card.call == call]:
            results[call] = result.model_copy(update={"content": "\n\n".join(said)})
    saved.step = saved.step.model_copy(update={"results": tuple(results)})
