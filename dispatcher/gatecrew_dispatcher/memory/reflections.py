"""The jobs that write a briefing or propose lessons: what they are given, and what comes of them."""

import re

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.jobs.work import Dossier, ReflectionWork
from gatecrew.text import clip, one_line
from gatecrew_dispatcher.jobs.models import REFLECTIONS, Job
from gatecrew_dispatcher.memory.facts import facts_of
from gatecrew_dispatcher.memory.models import LESSON_CHARACTERS, Briefing, Lesson
from gatecrew_dispatcher.runtime import Transaction

MOST_PROPOSED, BRIEFING_CHARACTERS = 5, 4000
_KNOWN_SHOWN = 40
_ITEM = re.compile(r"^(?:[-*•]|\d+[.)])[ \t]+(\S.*)", re.MULTILINE)


def reflection_work(session: Session, job: Job) -> ReflectionWork:
    iteration = job.iteration
    dossier, facts = Dossier(project=iteration.project.name, brief=iteration.brief), facts_of(session, iteration)
    if job.kind == "briefing":
        milestone = session.get_one(Briefing, job.subject).milestone
        return ReflectionWork(kind="briefing", subject=milestone, dossier=dossier, facts=facts)
    dossier = dossier.model_copy(update={"lessons": tuple(_known(session, job, status="accepted")[-_KNOWN_SHOWN:])})
    return ReflectionWork(kind="lessons", subject=str(iteration.number), dossier=dossier, facts=facts)


def reflected(tx: Transaction, job: Job, text: str, model: str) -> None:
    if job.kind == "lessons":
        _propose(tx, job, _ITEM.findall(text), model)
    elif not text.strip():
        reflection_failed(tx, job, "The model's reply was empty.")
    else:
        briefing = tx.session.get_one(Briefing, job.subject)
        briefing.status, briefing.text, briefing.model = "done", clip(text.strip(), BRIEFING_CHARACTERS), model
        tx.emit("briefing.written", briefing, milestone=briefing.milestone)


def reflection_failed(tx: Transaction, job: Job, error: str) -> None:
    if job.kind == "briefing":
        briefing = tx.session.get_one(Briefing, job.subject)
        briefing.status, briefing.error = "failed", error
    tx.emit("briefing.failed" if job.kind == "briefing" else "lesson.failed", job, error=one_line(error, 300))


def must_give_way(tx: Transaction, job: Job) -> bool:
    """Where a provider takes only so many calls at once, a reflection would take a turn from real work."""
    at_work = select(Job.id).where(Job.status == "running", Job.kind.not_in((*REFLECTIONS, "check"))).limit(1)
    return job.kind in REFLECTIONS and bool(tx.session.scalar(at_work))


def _propose(tx: Transaction, job: Job, texts: list[str], model: str) -> None:
    known, number = {text.casefold() for text in _known(tx.session, job)}, job.iteration.number
    lines = dict.fromkeys(one_line(text, LESSON_CHARACTERS) for text in texts)
    for text in [line for line in lines if line and line.casefold() not in known][:MOST_PROPOSED]:
        lesson = Lesson(project_id=job.project_id, text=text, status="proposed", author=model, iteration_number=number)
        tx.emit("lesson.proposed", job, lesson_id=tx.add(lesson).id)


def _known(session: Session, job: Job, **which: str) -> list[str]:
    return list(session.scalars(select(Lesson.text).filter_by(project_id=job.project_id, **which).order_by(Lesson.id)))
