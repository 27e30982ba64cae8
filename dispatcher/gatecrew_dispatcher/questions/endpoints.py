from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StrictBool
from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.cards import CardKind, RedLine
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.iterations.schemas import Selected
from gatecrew_dispatcher.questions.models import Answer, Question, QuestionStatus
from gatecrew_dispatcher.questions.service import answer_question
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Comment, Input, Output
from gatecrew_dispatcher.web.paging import Page, Paging

router = APIRouter(prefix="/api/questions", tags=["Questions"])


class NewAnswer(Input):
    answer: StrictBool | Comment | Annotated[tuple[Comment, ...], Field(max_length=10)]
    """True or false to confirm, an option for a choice, a list for choices, or up to 8 KiB of text."""
    comment: Annotated[Comment, Field(max_length=4000)] = ""
    """Said to the agent with the answer, such as what is wrong with what it asked you to confirm."""


class QuestionView(Output):
    id: str
    project_id: str
    iteration_id: str
    stage_id: str
    task_id: str | None
    task_key: str | None
    status: QuestionStatus
    question: str
    """Plain text."""
    kind: CardKind
    options: list[str]
    minimum: int
    maximum: int
    red_line: RedLine | None
    """Set when code asks, and not the model."""
    paths: list[str]
    call_id: str | None
    """Set for a request that has climbed the org chart, which only an admin can grant."""
    answer: Answer | None
    comment: str
    answered_by: str | None
    created_at: datetime


@router.get("")
def list_questions(
    selected: Selected, caller: SignedIn, runtime: Running, window: Paging, status: QuestionStatus | None = None
) -> Page[QuestionView]:
    """What agents and red lines have asked in an iteration, the oldest first."""
    with runtime.read() as session:
        query = select(Question).filter_by(iteration_id=selected.iteration(session, caller).id)
        query = query.filter_by(status=status) if status else query
        return window.page(session, query, Question.id, lambda questions: _views(session, questions))


@router.get("/{question_id}")
def get_question(question_id: str, caller: SignedIn, runtime: Running) -> QuestionView:
    """One question."""
    with runtime.read() as session:
        return _views(session, [find(session, caller, Question, question_id)])[0]


@router.post("/{question_id}/answer")
def answer(question_id: str, body: NewAnswer, caller: SignedIn, runtime: Running) -> QuestionView:
    """The same answer again is fine, and another is a conflict. A job goes on once all its cards are answered."""
    return _answer(runtime, caller, question_id, body.answer, body.comment)


@router.post("/{question_id}/skip")
def skip_question(question_id: str, caller: SignedIn, runtime: Running) -> QuestionView:
    """Leave it to the agent, which says what it assumed. Not for a red line or a request."""
    return _answer(runtime, caller, question_id, None, "")


def _answer(runtime: Runtime, caller: Caller, question_id: str, given: Answer | None, comment: str) -> QuestionView:
    with runtime.write(caller) as tx:
        answer_question(tx, question := find(tx.session, caller, Question, question_id, "reviewer"), given, comment)
        return _views(tx.session, [question])[0]


def _views(session: Session, questions: Sequence[Question]) -> list[QuestionView]:
    tasks = select(Task.id, Task.key).where(Task.id.in_({each.task_id for each in questions}))
    keys: dict[str | None, str] = dict(session.execute(tasks).all())
    return [
        QuestionView.model_validate(vars(each) | dict(each.card) | {"task_key": keys.get(each.task_id)})
        for each in questions
    ]
