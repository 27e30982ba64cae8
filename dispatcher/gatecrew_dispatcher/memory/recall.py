"""The posts and lessons in a job's opening. They are chosen at its first lease, since a prompt may only grow."""

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from gatecrew.jobs.work import ChatWork, CheckWork, Work
from gatecrew_dispatcher.calls.acting import assigned_role
from gatecrew_dispatcher.jobs.models import AUTHORING, Job
from gatecrew_dispatcher.memory.models import Lesson, Post
from gatecrew_dispatcher.memory.readers import Ties, leader_as_reader
from gatecrew_dispatcher.memory.relevance import chosen_for
from gatecrew_dispatcher.notes.models import Note
from gatecrew_dispatcher.tasks.models import Task

_LATEST = 200


def remember_for(session: Session, job: Job) -> None:
    if job.kind not in AUTHORING or not (job.iteration.has_posts or job.iteration.project.has_lessons):
        return
    iteration = job.iteration
    if job.task_id:
        task = session.get_one(Task, job.task_id)
        reader, posts = (
            Ties(session, iteration.id).reader(task, assigned_role(session, job)),
            _standing_posts(session, task),
        )
    else:
        reader, posts = leader_as_reader(session, iteration), []
    accepted = select(Lesson).filter_by(project_id=job.project_id, status="accepted").order_by(Lesson.id.desc())
    lessons = session.scalars(accepted.limit(_LATEST)).all()[::-1]
    job.inputs = job.inputs.model_copy(update=chosen_for(reader, posts, lessons)._asdict())


def with_memory(work: Work, job: Job) -> Work:
    if isinstance(work, CheckWork | ChatWork) or not (job.inputs.posts or job.inputs.lessons):
        return work
    remembered = {"posts": job.inputs.posts, "lessons": job.inputs.lessons}
    return work.model_copy(update={"dossier": work.dossier.model_copy(update=remembered)})


def _standing_posts(session: Session, task: Task) -> list[Post]:
    """Not those of work that was dropped, nor those that it is about to hear as notes."""
    latest = select(Post).filter_by(iteration_id=task.iteration_id).order_by(Post.id.desc()).limit(_LATEST)
    unread = set(session.scalars(select(Note.text).filter_by(subject=task.id, read_at=None)))
    return [
        post
        for post in reversed(session.scalars(latest.options(joinedload(Post.task))).all())
        if post.line not in unread and not (post.task and post.task.status == "cancelled")
    ]
