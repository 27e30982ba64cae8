"""Putting cards in front of people, and taking them away again."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from gatecrew.cards import Card
from gatecrew.text import one_line
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.questions.models import Question, QuestionStatus
from gatecrew_dispatcher.runtime import Transaction


def open_cards(
    tx: Transaction, job: Job, cards: Sequence[Card], *, holds_job: bool = True, call_id: str | None = None
) -> None:
    place = {name: getattr(job, name) for name in ("project_id", "iteration_id", "stage_id")}
    waiting = {"job_id": job.id, "task_id": job.task_id} if holds_job else {}
    for card in cards:
        _emit(tx, "asked", tx.add(Question(card=card, call_id=call_id, **place, **waiting)))


def close_card(tx: Transaction, question: Question, status: QuestionStatus) -> None:
    question.status = status
    _emit(tx, status, question)


def cancel_cards(tx: Transaction, *which: ColumnElement[bool]) -> None:
    for question in tx.session.scalars(select(Question).where(Question.status == "open", *which)).all():
        close_card(tx, question, "cancelled")


def _emit(tx: Transaction, what: str, question: Question) -> None:
    card = question.card
    tx.emit(
        f"question.{what}",
        question,
        question_id=question.id,
        question=one_line(card.question, 200),
        red_line=card.red_line,
    )
