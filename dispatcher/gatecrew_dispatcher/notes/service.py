"""A note reaches its agent with the permit for its next model call, and counts as read once that step is saved."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict
from gatecrew.jobs.assignment import Heard
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.state import require_live, require_real
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.queue import active_job
from gatecrew_dispatcher.notes.models import Note
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks.models import Task

AT_ONCE, CARRIED_OVER = 10, 20
_UNREAD = (
    select(Note.id, Note.author, Note.text, Note.from_person)
    .filter_by(subject=bindparam("subject"), read_at=None)
    .order_by(Note.id)
    .limit(AT_ONCE)
)


def send_note(tx: Transaction, to: Stage | Task, text: str) -> Note:
    require_live(to.iteration)
    require_real(to.iteration.project)
    if not (active_job(tx, to.id) or to.status == "blocked"):
        raise Conflict("No agent is at work on this.", "Say it in your review, or in a new task.")
    note = leave_note(tx, to, text, author=tx.caller.username, from_person=True)
    tx.emit("note.sent", note, note_id=note.id)
    return note


def leave_note(tx: Transaction, to: Stage | Task, text: str, *, author: str, from_person: bool) -> Note:
    place = {name: getattr(to, name, None) for name in ("project_id", "iteration_id", "stage_id", "task_id")}
    return tx.add(Note(subject=to.id, author=author, text=text, from_person=from_person, **place))


def unread_for(tx: Transaction, job: Job) -> tuple[Heard, ...]:
    if job.kind == "challenge":  # Its subject is the stage too, but the stage's notes are for the leader.
        return ()
    return tuple(Heard(**row._mapping) for row in tx.session.connection().execute(_UNREAD, {"subject": job.subject}))


def read_before(session: Session, job: Job) -> tuple[str, ...]:
    """People's notes that went with an earlier job's conversation. Their posts are in the opening already."""
    read = select(Note.text).filter_by(subject=job.subject, from_person=True).where(Note.read_at <= job.created_at)
    latest = session.scalars(read.order_by(Note.id.desc()).limit(CARRIED_OVER)).all()
    return tuple(text for text in reversed(latest) if text not in job.inputs.posts)


def mark_read(tx: Transaction, job: Job, heard: Sequence[Heard]) -> None:
    unread = select(Note).filter_by(subject=job.subject, read_at=None).where(Note.id.in_([each.id for each in heard]))
    for note in tx.session.scalars(unread).all():
        note.read_at = now()
        tx.emit("note.read", note, note_id=note.id)
    tx.session.flush()  # The permit that follows asks past the session.
