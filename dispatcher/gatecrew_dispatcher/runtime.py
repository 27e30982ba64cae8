"""What a running dispatcher has, and the transaction in which all of its state changes."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeVar

from sqlalchemy import Insert, insert
from sqlalchemy.orm import Session

from gatecrew.git.repository import Repository
from gatecrew_dispatcher.database.base import Base, Row
from gatecrew_dispatcher.database.engine import Database
from gatecrew_dispatcher.events.models import Event
from gatecrew_dispatcher.keys import Keys
from gatecrew_dispatcher.settings import Settings
from gatecrew_dispatcher.users.models import Caller

Topic = Literal["events", "jobs", "attempts", "landing", "errands", "deleted"]
AnyRow = TypeVar("AnyRow", bound=Base)


class Runtime:
    def __init__(self, settings: Settings) -> None:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.settings = settings
        self.origin = settings.public_url
        """Where links lead. Without a public URL, a server puts the address that it listens on here."""
        self.keys = Keys(settings.key_file)
        self.database = Database(settings.database_url, settings.home)
        self.read = self.database.read
        self._listeners: defaultdict[Topic, list[Callable[[Any], None]]] = defaultdict(list)

    def repository(self, project_id: str) -> Repository:
        return Repository(self.settings.repositories / f"{project_id}.git")

    def listen(self, topic: Topic, listener: Callable[[Any], None]) -> None:
        """Listeners only wake things up. A signal that is lost costs time and nothing else: the sweeper repeats it."""
        self._listeners[topic].append(listener)

    def signal(self, topic: Topic, key: str = "") -> None:
        for listener in self._listeners[topic]:
            listener(key)

    @contextmanager
    def write(self, caller: Caller | None = None, *, patience: float = 0) -> Iterator["Transaction"]:
        """Everyone else waits meanwhile, so nothing slow belongs inside: no git, no network, no hashing."""
        with self.database.write(patience) as session:
            transaction = Transaction(self, session, caller)
            yield transaction
            if transaction.events:
                session.connection().execute(_insertion(Event), transaction.events)
        for topic, key in transaction.signals:
            self.signal(topic, key)


@dataclass
class Transaction:
    """A change, its events and its follow-up jobs are committed together."""

    runtime: Runtime
    session: Session
    actor: Caller | None
    signals: list[tuple[Topic, str]] = field(default_factory=list)
    events: list[dict[str, Any]] = field(default_factory=list)

    @property
    def caller(self) -> Caller:
        assert self.actor, "only a person can do this"
        return self.actor

    def add(self, row: AnyRow) -> AnyRow:
        self.session.add(row)
        self.session.flush()
        return row

    def store(self, row: Base) -> None:
        """Several times cheaper than `add`, for a row that needs no unflushed one and is not changed afterwards."""
        values = {name: value for name, value in vars(row).items() if not name.startswith("_")}
        self.session.connection().execute(_insertion(type(row)), values)

    @contextmanager
    def all_or_nothing(self, *, dry_run: bool = False) -> Iterator[None]:
        """An exception, or the end of a dry run, undoes only what was done inside, with its events and signals."""
        events, signals, kept = len(self.events), len(self.signals), False
        try:
            with self.session.begin_nested() as savepoint:
                yield
                if dry_run:
                    self.session.flush()  # So that it fails where the real thing would.
                    savepoint.rollback()
            kept = not dry_run
        finally:
            if not kept:
                del self.events[events:], self.signals[signals:]

    def signal(self, topic: Topic, key: str = "") -> None:
        """Sent after the commit. Each job gets its own; other signals are sent once."""
        if topic == "jobs" or (topic, key) not in self.signals:
            self.signals.append((topic, key))

    def emit(self, type: str, about: Row | None = None, **data: Any) -> None:
        place = {name: getattr(about, name, None) for name in ("project_id", "iteration_id", "stage_id", "task_id")}
        actor = {"actor_id": self.actor and self.actor.id, "actor": self.actor and self.actor.username}
        tenant_id = getattr(about, "tenant_id", self.actor and self.actor.tenant_id)
        self.events.append({"type": type, "data": data, "tenant_id": tenant_id, **place, **actor})
        self.signal("events")


@cache
def _insertion(table: type[Base]) -> Insert:
    return insert(Base.metadata.tables[table.__tablename__])
