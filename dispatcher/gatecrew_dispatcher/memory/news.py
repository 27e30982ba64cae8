"""What others did in a project since a person last looked. It is read from the events, with no model."""

from collections import defaultdict
from datetime import datetime

from sqlalchemy import case, exists, func, select, true
from sqlalchemy.orm import Session

from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.events.models import Event
from gatecrew_dispatcher.memory.models import Look
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.web.fields import Output

# Each type with the field that names what it is about. Bad news first.
_TOLD = {
    "stage.failed": "number",
    "task.failed": "key",
    "post.blocker": "author",
    "budget.reached": None,
    "question.asked": None,
    "iteration.abandoned": "number",
    "iteration.rolled_back": "number",
    "stage.reopened": "number",
    "stage.rejected": "number",
    "task.changes_requested": "key",
    "task.cancelled": "key",
    "iteration.opened": "number",
    "stage.in_review": "number",
    "stage.approved": "number",
    "task.in_review": "key",
    "task.merged": "key",
    "iteration.delivered": "number",
    "post.decision": "author",
    "post.finding": "author",
    "briefing.written": None,
    "lesson.proposed": None,
}
MOST_EVENTS, MOST_NAMED = 1000, 8
# A review that has since been given is no news.
_STILL_SO = case(
    {
        "stage.in_review": exists().where(Stage.id == Event.stage_id, Stage.status == "in_review"),
        "task.in_review": exists().where(Task.id == Event.task_id, Task.status == "in_review"),
    },
    value=Event.type,
    else_=true(),
)


class NewsItem(Output):
    type: str
    """Of the events."""
    count: int
    names: list[str]
    """The latest few: tasks' keys, the numbers of stages or iterations, or posts' authors."""


class News(Output):
    since: datetime | None
    """Unset if you have never looked."""
    until: int
    """The event up to which this tells. Send it back to mark the news as seen."""
    items: list[NewsItem]
    incomplete: bool
    """So much happened that only the latest is counted."""


def news_for(session: Session, caller: Caller, project_id: str) -> News:
    look = session.get(Look, (project_id, caller.id))
    after, until = look.event_id if look else 0, _latest_event(session, project_id)
    query = select(Event.type, Event.data).where(
        Event.project_id == project_id,
        Event.id.between(after + 1, until),
        Event.type.in_(_TOLD),
        _STILL_SO,
        Event.actor_id.is_distinct_from(caller.id),
    )
    events = session.execute(query.order_by(Event.id.desc()).limit(MOST_EVENTS + 1)).all()
    found = defaultdict[str, list[str]](list)
    for type, data in reversed(events[:MOST_EVENTS]):
        found[type].append(str(data.get(_TOLD[type] or "", "")))
    items = [
        NewsItem(type=type, count=len(names), names=[*dict.fromkeys(filter(None, names))][-MOST_NAMED:])
        for type in _TOLD
        if (names := found[type])
    ]
    return News(since=look.looked_at if look else None, until=until, items=items, incomplete=len(events) > MOST_EVENTS)


def mark_seen(tx: Transaction, project_id: str, until: int) -> None:
    """It never moves back, nor past what has happened."""
    look = tx.session.get(Look, (project_id, tx.caller.id))
    reached = max(look.event_id if look else 0, min(until, _latest_event(tx.session, project_id)))
    tx.session.merge(Look(project_id=project_id, user_id=tx.caller.id, event_id=reached, looked_at=now()))


def _latest_event(session: Session, project_id: str) -> int:
    return session.scalar(select(func.max(Event.id)).filter_by(project_id=project_id)) or 0
