"""Asking for an errand, and what its kind has to provide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select, update

from gatecrew.errors import GatecrewError, ProviderUnavailable
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.errands.models import Errand
from gatecrew_dispatcher.runtime import Runtime, Transaction


class TryLater(ProviderUnavailable):
    """The other side is busy or away. `seconds` is the least that it asked us to wait."""

    def __init__(self, message: str, remedy: str = "Try again later.", *, seconds: float = 0) -> None:
        super().__init__(message, remedy)
        self.seconds = seconds


@dataclass(frozen=True)
class ErrandKind:
    perform: Callable[[Runtime, str], None]
    """Given the subject, which may be gone. After a crash it runs again, so repeating it must be harmless."""
    failed: Callable[[Transaction, str, GatecrewError, datetime | None], None]
    """Given the subject, the cause, and the time of the next try if there is one."""
    waits: Sequence[float] = (2, 10, 60, 300, 1800, 7200)
    """Seconds before each further try. Any expected error but `TryLater` or an outage is final."""


def send_on_errand(tx: Transaction, kind: str, subject: str, *, lane: str, project_id: str | None) -> None:
    """One that has not begun will see this change too, so it is not doubled."""
    if not tx.session.scalar(select(Errand.id).filter_by(subject=subject, kind=kind, held_until=None).limit(1)):
        tx.session.add(Errand(project_id=project_id, kind=kind, subject=subject, lane=lane))
    tx.signal("errands")


def hurry(tx: Transaction, kind: str, subject: str) -> None:
    """A person who asks again need not wait for the next try, and gets all the tries anew."""
    waiting = update(Errand).filter_by(subject=subject, kind=kind, held_until=None)
    tx.session.execute(waiting.values(due_at=now(), tries=0))
