from datetime import datetime
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.errors import InvalidInput
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.notes.models import Note
from gatecrew_dispatcher.notes.service import send_note
from gatecrew_dispatcher.projects.models import MemberRole
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import AS_TYPED, Id, Input, Output
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api/notes", tags=["Questions"])


class NewNote(Input):
    task_id: Id | None = None
    stage_id: Id | None = None
    """For the leader, while it writes that stage's document."""
    text: Annotated[str, Field(min_length=1, max_length=8000), AS_TYPED]


class NoteView(Output):
    id: str
    stage_id: str
    task_id: str | None
    author: str
    text: str
    read_at: datetime | None
    """Unset until the agent has replied to it. One that came too late waits for the next job."""
    created_at: datetime


@router.get("")
def list_notes(
    caller: SignedIn, runtime: Running, window: Paging, task_id: str | None = None, stage_id: str | None = None
) -> Page[NoteView]:
    """People's notes for a task's agent, or for the leader at a stage."""
    with runtime.read() as session:
        query = select(Note).filter_by(subject=_addressee(session, caller, task_id, stage_id).id, from_person=True)
        return window.page(session, query, Note.id, each(NoteView))


@router.post("", status_code=201)
def create_note(body: NewNote, caller: SignedIn, runtime: Running) -> NoteView:
    """The agent reads it before its next step."""
    with runtime.write(caller) as tx:
        to = _addressee(tx.session, caller, body.task_id, body.stage_id, "reviewer")
        return NoteView.model_validate(send_note(tx, to, body.text))


def _addressee(
    session: Session, caller: Caller, task_id: str | None, stage_id: str | None, need: MemberRole = "viewer"
) -> Stage | Task:
    if task_id:
        return find(session, caller, Task, task_id, need)
    if not stage_id:
        raise InvalidInput("No agent was named.", "Give `task_id` or `stage_id`.", field="task_id")
    return find(session, caller, Stage, stage_id, need)
