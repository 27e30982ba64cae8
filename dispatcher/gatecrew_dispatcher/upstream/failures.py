"""A merge that could not be brought in stays on its pull request, and so in the inbox, until a sync succeeds."""

from sqlalchemy import ColumnElement, Select, select

from gatecrew.errors import GatecrewError
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.pulls.models import PullRequest
from gatecrew_dispatcher.runtime import Runtime, Transaction


def note_failure(tx: Transaction, project_id: str, error: GatecrewError, *which: ColumnElement[bool]) -> None:
    if pull := tx.session.scalar(_merged(project_id).where(*which).order_by(PullRequest.changed_at.desc()).limit(1)):
        pull.error, pull.changed_at = str(error), now()
        tx.emit("pull.sync_failed", pull, number=pull.number, error=pull.error)


def clear_failures(runtime: Runtime, project_id: str) -> None:
    with runtime.write() as tx:
        for pull in tx.session.scalars(_merged(project_id).where(PullRequest.error.is_not(None))).all():
            pull.error = None
            tx.emit("pull.synced", pull, number=pull.number)


def _merged(project_id: str) -> Select[PullRequest]:
    return select(PullRequest).filter_by(project_id=project_id, state="merged")
