from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from sqlalchemy import select

from gatecrew.errors import InvalidInput
from gatecrew.git.diffs import FileDiff, diff
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.revisions.models import Advice, Flag, Revision
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Output
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api/revisions", tags=["Revisions"])


class RevisionView(Output):
    id: str
    task_id: str
    number: int
    base: str
    commit: str
    subject: str
    summary: str
    model: str
    author: str | None
    """The person who handed it in; `model` is then empty."""
    files_changed: int
    additions: int
    deletions: int
    flags: list[Flag]
    advice: Advice
    check_run_id: str
    """The checks of this very commit."""
    created_at: datetime


class DiffView(Output):
    commit: str
    files: list[FileDiff]


@router.get("")
def list_revisions(task_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[RevisionView]:
    """A task's revisions, the oldest first. Each can be fetched as `refs/gatecrew/revisions/ID`."""
    with runtime.read() as session:
        query = select(Revision).filter_by(task_id=find(session, caller, Task, task_id).id)
        return window.page(session, query, Revision.number, each(RevisionView))


@router.get("/{revision_id}/diff")
def get_diff(
    revision_id: str,
    caller: SignedIn,
    runtime: Running,
    since: Annotated[str | None, Query(description="An earlier revision's id: show only what changed since.")] = None,
) -> DiffView:
    """What the revision changes."""
    with runtime.read() as session:
        revision = find(session, caller, Revision, revision_id)
        earlier = find(session, caller, Revision, since) if since else None
    if earlier and earlier.task_id != revision.task_id:
        raise InvalidInput("That revision is another task's.", "Name one of this task's.", field="since")
    repository = runtime.repository(revision.project_id)
    # Put on the same base first, so that what others landed meanwhile does not show.
    old = repository.rebase(earlier.base, earlier.commit, revision.base).tree if earlier else revision.base
    return DiffView(commit=revision.commit, files=diff(repository, old, revision.commit))
