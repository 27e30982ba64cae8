"""The errand that brings in a merge of which no hook has told."""

from datetime import datetime

from gatecrew.errors import GatecrewError
from gatecrew_dispatcher.errands.queue import ErrandKind
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.upstream.failures import note_failure
from gatecrew_dispatcher.upstream.service import sync


def _catch_up(runtime: Runtime, project_id: str) -> None:
    with runtime.read() as session:
        project = session.get(Project, project_id)
    if project:
        sync(runtime, None, project, discard=False)


def _failed(tx: Transaction, project_id: str, error: GatecrewError, again: datetime | None) -> None:
    if not again:
        note_failure(tx, project_id, error)


CATCHING_UP = ErrandKind(_catch_up, _failed)
