"""The noticeboard. A post goes at once to the agents at work whom it concerns; later ones find it in their opening."""

from itertools import islice

from sqlalchemy import func, select

from gatecrew.jobs.assignment import Step
from gatecrew.posts import POSTS_PER_JOB, PostKind, posts_in
from gatecrew_dispatcher.calls.acting import assigned_role
from gatecrew_dispatcher.diagnoses.service import diagnose_later
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.queue import active_jobs
from gatecrew_dispatcher.memory.models import Post
from gatecrew_dispatcher.memory.readers import Ties
from gatecrew_dispatcher.memory.relevance import chosen_for
from gatecrew_dispatcher.notes.models import Note
from gatecrew_dispatcher.notes.service import leave_note
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Task

NOTES_PER_JOB = 8


def record_posts(tx: Transaction, job: Job, step: Step) -> None:
    for each in islice(posts_in(step), POSTS_PER_JOB) if job.queue == "agents" else ():
        task, text = tx.session.get_one(Task, job.task_id), each.text.strip()
        # A task that came back, or went to a stronger model, may well say the same again.
        if not tx.session.scalar(select(Post.id).filter_by(task_id=task.id, kind=each.kind, text=text).limit(1)):
            add_post(tx, job.iteration, each.kind, text, task, assigned_role(tx.session, job).name)
            if each.kind == "blocker":
                diagnose_later(tx, job.iteration, task)


def add_post(
    tx: Transaction, iteration: Iteration, kind: PostKind, text: str, task: Task | None = None, role: str | None = None
) -> Post:
    author = task.key if task else tx.caller.username
    place = {"project_id": iteration.project_id, "iteration_id": iteration.id, "task_id": task and task.id}
    post = tx.add(Post(author=author, role=role, kind=kind, text=text, **place))
    iteration.has_posts = True
    tx.emit(f"post.{kind}", post, post_id=post.id, author=author)
    _pass_on(tx, post)
    return post


def _pass_on(tx: Transaction, post: Post) -> None:
    begun = active_jobs(tx, Job.iteration_id == post.iteration_id, Job.kind == "task", Job.attempts > 0)
    if not (others := [job for job in begun if job.subject != post.task_id]):
        return
    ties, from_person = Ties(tx.session, post.iteration_id), not post.task_id
    for job in others:
        task = tx.session.get_one(Task, job.subject)
        if chosen_for(ties.reader(task, task.role), [post]).posts and (
            from_person or _notes_left_for(tx, job) < NOTES_PER_JOB
        ):
            leave_note(tx, task, post.line, author=post.author, from_person=from_person)


def _notes_left_for(tx: Transaction, job: Job) -> int:
    by_agents = select(func.count(Note.id)).filter_by(subject=job.subject, from_person=False)
    return tx.session.scalars(by_agents.where(Note.created_at >= job.created_at)).one()
