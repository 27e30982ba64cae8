"""Which workers serve an organisation, and whether it has the server's model."""

from sqlalchemy import ColumnElement, Select, SQLColumnExpression, select

from gatecrew.jobs.assignment import Queue
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.users.models import Organisation
from gatecrew_dispatcher.workers.models import PAIRED, Worker

WORKERS_QUEUES: tuple[Queue, ...] = ("agents", "checks")
"""The others are the leader's, which runs no commands and serves every organisation."""

HAS_OWN_WORKERS = select(Worker.id).where(Worker.tenant_id == Organisation.id, Worker.revoked_at.is_(None)).exists()
HAS_SERVERS_WORKERS = ~Organisation.is_tenant | Organisation.borrows_workers
# A worker is handed the key of the model that it calls, and a tenant's own must never get the server's.
HAS_SERVERS_MODEL = ~Organisation.is_tenant | (Organisation.borrows_model & ~HAS_OWN_WORKERS)


def _serves(tenant_id: SQLColumnExpression[str | None], paired: ColumnElement[bool]) -> ColumnElement[bool]:
    paired_by_first = tenant_id.is_(None) & ~Organisation.is_tenant
    return (Organisation.id == tenant_id) | paired_by_first | (~paired & HAS_SERVERS_WORKERS)


SERVES = _serves(Worker.tenant_id, PAIRED)


def works_for(organisation_id: str) -> ColumnElement[bool]:
    """Of a worker."""
    return select(Organisation.id).where(Organisation.id == organisation_id, SERVES).exists()


def served_by(worker: str) -> ColumnElement[bool]:
    """Of an organisation. The embedded worker may ask before it has a row."""
    row = select(Worker.tenant_id).filter_by(name=worker)
    return _serves(row.scalar_subquery(), row.where(PAIRED).exists())


def is_lent(worker: str, organisation_id: str) -> Select[bool]:
    own = select(Worker.id).filter_by(name=worker, tenant_id=organisation_id).exists()
    return select(Organisation.is_tenant & ~own).where(Organisation.id == organisation_id)


def of_organisation(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    """Of a job."""
    return select(Project.id).join(Organisation).where(Project.id == Job.project_id, condition).exists()
