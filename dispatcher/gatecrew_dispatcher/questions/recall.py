"""What people have answered, for the jobs that come after the one that asked."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew.cards import RedLine
from gatecrew.jobs.work import Answered, ChatWork, CheckWork, Work
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.questions.models import Question
from gatecrew_dispatcher.questions.rules import in_words

_ANSWERED = (
    select(Question)
    .filter_by(iteration_id=bindparam("iteration_id"), status="answered")
    .where(Question.task_id.is_(None) | (Question.task_id == bindparam("task_id")))
    .order_by(Question.id)
)


class Recall:
    """The leader's questions and the job's own task's."""

    def __init__(self, session: Session, job: Job) -> None:
        self._job = job
        self._questions = session.scalars(_ANSWERED, {"iteration_id": job.iteration_id, "task_id": job.task_id}).all()

    def answers(self) -> tuple[Answered, ...]:
        """The job's own are in its steps, and would change the start of its conversation."""
        return tuple(
            Answered(question=each.card.question, answer=in_words(each.card, each.answer, each.comment))
            for each in self._questions
            if not each.card.red_line and each.answer is not None and not self._is_later(each)
        )

    def allowed(self) -> tuple[tuple[RedLine, str], ...]:
        cards = (each.card for each in self._questions if each.answer is True)
        return tuple((card.red_line, path) for card in cards if card.red_line for path in card.paths)

    def _is_later(self, question: Question) -> bool:
        return question.created_at >= self._job.created_at


def with_answers(work: Work, recall: Recall | None) -> Work:
    if isinstance(work, CheckWork | ChatWork) or not (recall and (answers := recall.answers())):
        return work
    return work.model_copy(update={"dossier": work.dossier.model_copy(update={"answers": answers})})
