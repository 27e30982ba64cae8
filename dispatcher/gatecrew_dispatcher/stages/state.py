"""A stage's status, and its place in the iteration."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages.models import Stage, StageStatus
from gatecrew_dispatcher.stages.rules import PASSED

_UNPASSED = select(Stage).filter_by(iteration_id=bindparam("iteration_id")).where(Stage.status.not_in(PASSED))
_CURRENT = _UNPASSED.order_by(Stage.number).limit(1)


def set_status(tx: Transaction, stage: Stage, status: StageStatus, *, error: str | None = None) -> None:
    stage.status, stage.error, stage.note, stage.changed_at = status, error, None, now()
    details = {"error": error} if error else {"version": stage.version} if status in ("in_review", "approved") else {}
    tx.emit(f"stage.{status}", stage, number=stage.number, **details)


def stage_numbered(session: Session, iteration_id: str, number: int) -> Stage:
    return session.scalars(select(Stage).filter_by(iteration_id=iteration_id, number=number)).one()


def current_stage(session: Session, iteration_id: str) -> Stage | None:
    """The first whose gate has not been passed."""
    return session.scalar(_CURRENT, {"iteration_id": iteration_id})
