from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Label, func, select
from sqlalchemy.orm import Session

from gatecrew_dispatcher.organisations.lending import HAS_OWN_WORKERS, HAS_SERVERS_MODEL, HAS_SERVERS_WORKERS
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.users.models import Organisation, User
from gatecrew_dispatcher.web.fields import Output


class OrganisationView(Output):
    id: str
    name: str
    created_at: datetime
    is_tenant: bool
    """False for the first, whose admins operate the installation."""
    suspended: bool
    borrows_workers: bool
    borrows_model: bool
    has_workers: bool
    """Its own or lent ones. Without any, its tasks and checks wait."""
    has_servers_model: bool
    """A lent model is withheld while the organisation has a worker of its own, which would get the key."""
    users: int
    projects: int


def views_of(session: Session, organisations: Sequence[Organisation]) -> list[OrganisationView]:
    def count(table: type[User | Project]) -> Label[int]:
        rows = select(func.count(table.id)).where(table.organisation_id == Organisation.id)
        return rows.label(table.__tablename__)

    query = select(
        *Organisation.__table__.columns,
        (HAS_SERVERS_WORKERS | HAS_OWN_WORKERS).label("has_workers"),
        HAS_SERVERS_MODEL.label("has_servers_model"),
        count(User),
        count(Project),
    )
    rows = session.execute(query.where(Organisation.id.in_([each.id for each in organisations])).order_by("id"))
    return [OrganisationView.model_validate(row) for row in rows]
