"""A person's answer, and the work that goes on after it."""

from collections import defaultdict

from sqlalchemy import select

from gatecrew.errors import Conflict, InvalidInput
from gatecrew_dispatcher.calls.granting import decide_request
from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.calls.state import end_call
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.service import resume
from gatecrew_dispatcher.iterations.state import require_live
from gatecrew_dispatcher.jobs.models import Job, SavedStep
from gatecrew_dispatcher.jobs.setbacks import fail
from gatecrew_dispatcher.jobs.waiting import Returned, go_on
from gatecrew_dispatcher.questions.cards import close_card
from gatecrew_dispatcher.questions.models import Answer, Question
from gatecrew_dispatcher.questions.rules import fitting, in_words
from gatecrew_dispatcher.runtime import Transaction


def answer_question(tx: Transaction, question: Question, given: Answer | None, comment: str) -> None:
    """Without an answer, it is left to the agent."""
    if given is None and (question.card.red_line or question.call_id):
        what = "A request" if question.call_id else "A red line"
        raise InvalidInput(f"{what} cannot be left to the agent.", "Answer true or false.", field="answer")
    answer = None if given is None else fitting(question.card, given)
    if question.status == "answered":
        if (answer, comment or question.comment) == (question.answer, question.comment):
            return
        raise Conflict(f"{question.answered_by} has given another answer.", "Send the agent a note.", code="answered")
    if question.status != "open":
        raise Conflict("The work that asked this was stopped.", "There is nothing to do.", code="cancelled")
    require_live(question.iteration)
    question.answer, question.comment = answer, comment
    question.answered_by, question.answered_at = tx.caller.username, now()
    close_card(tx, question, "answered")
    if question.call_id:
        decide_request(tx, tx.session.get_one(Call, question.call_id), granted=answer is True, comment=comment)
    elif question.job_id:
        _go_on(tx, tx.session.get_one(Job, question.job_id))
    elif answer and question.iteration.status == "paused":
        resume(tx, question.iteration)


def _go_on(tx: Transaction, job: Job) -> None:
    step = tx.session.get_one(SavedStep, (job.id, job.steps - 1))
    asked = select(Question).where(Question.job_id == job.id, Question.created_at >= step.created_at)
    questions = tx.session.scalars(asked).all()
    if any(question.status == "open" for question in questions):
        return
    if stop := next((each for each in questions if each.card.call is None and not each.answer), None):
        reason = f"{stop.answered_by} stopped it at a red line. {stop.comment}".strip()
        if job.kind == "call":  # What a person has stopped is not tried again.
            end_call(tx, tx.session.get_one(Call, job.subject), "failed", reason)
        fail(tx, job, reason)
        return
    said = defaultdict[int, list[str]](list)
    for each in questions:
        if each.card.call is not None:
            said[each.card.call].append(in_words(each.card, each.answer, each.comment))
    go_on(tx, job, {call: Returned("\n\n".join(answers)) for call, answers in said.items()})
