"""Queries over the log that stay quick however long it is, and however many projects the reader has."""

from collections.abc import Callable

from sqlalchemy import ColumnElement, Select, func, select, union_all
from sqlalchemy.orm import Session

from gatecrew_dispatcher.events.audience import scopes_of
from gatecrew_dispatcher.events.models import Event
from gatecrew_dispatcher.users.models import Caller


def visible_events(caller: Caller, project_id: str | None, cut: Callable[[Select[int]], Select[int]]) -> Select[Event]:
    """`cut` filters, orders and limits. Each scope is cut by itself: joined by OR, all their events would be sorted."""
    in_projects, outside = scopes_of(caller)
    scopes = [in_projects & (Event.project_id == project_id)] if project_id else [in_projects, outside]
    parts = (select(cut(select(Event.id).where(scope)).subquery()) for scope in scopes)
    return select(Event).where(Event.id.in_(union_all(*parts)))


def of_types_starting(session: Session, start: str) -> ColumnElement[bool]:
    """It hops through the index from each type to the next, since neither database would use that for LIKE."""
    types = select(func.min(Event.type).label("type")).cte(recursive=True)
    following = select(func.min(Event.type)).where(Event.type > types.c.type).scalar_subquery()
    types = types.union_all(select(following).where(types.c.type.is_not(None)))
    return Event.type.in_([each for each in session.scalars(select(types)) if each and each.startswith(start)])
