"""A schedule's turn. It always leaves a proposal, which is also the record of what became of it."""

import logging

from sqlalchemy import bindparam, select

from gatecrew.errors import GatecrewError, InvalidInput, Outage
from gatecrew_dispatcher.access import require_not_suspended
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.state import LIVE, require_active
from gatecrew_dispatcher.landing.branch import complete_move
from gatecrew_dispatcher.outages import naming_outages
from gatecrew_dispatcher.projects.models import Member, Project
from gatecrew_dispatcher.proposals.models import Proposal
from gatecrew_dispatcher.proposals.offering import offer
from gatecrew_dispatcher.proposals.schemas import Acceptance
from gatecrew_dispatcher.proposals.service import accept
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.schedules.models import Schedule
from gatecrew_dispatcher.schedules.times import next_time
from gatecrew_dispatcher.users.models import Caller, User

log = logging.getLogger(__name__)
_DUE = select(Schedule.id).where(Schedule.next_at <= bindparam("now", callable_=now))


def fire_due_schedules(runtime: Runtime) -> None:
    """Turns that were missed while no dispatcher ran are made up for by one."""
    with runtime.read() as session:
        due = session.scalars(_DUE).all()
    for schedule_id in due:
        with runtime.write() as tx:
            schedule = tx.session.get(Schedule, schedule_id)
            if not (schedule and schedule.next_at and schedule.next_at <= now()):
                continue  # Another dispatcher was first.
            try:
                schedule.next_at = next_time(schedule.cron, schedule.time_zone, now())
            except InvalidInput as error:  # A backup can be restored where its time zone is unknown.
                schedule.next_at = None
                _record(tx, schedule, f"Turned off: {error.message}")
                continue
            opened = fire(tx, schedule)
        if opened:
            complete_move(runtime, opened)


def fire(tx: Transaction, schedule: Schedule) -> Iteration | None:
    """Returns the iteration that it opened, whose branch is yet to be made."""
    opened = None
    try:
        with naming_outages(), tx.all_or_nothing():
            result, opened = _take_turn(tx, schedule)
    except Outage:
        raise
    except GatecrewError as error:
        result = f"Skipped: {error.message}"
    except Exception:  # Left to the sweeper, it would fail every second, ahead of everyone else's.
        log.exception("Schedule %s failed", schedule.id)
        result = "Skipped: it failed unexpectedly. See the server's log."
    _record(tx, schedule, result)
    return opened


def _record(tx: Transaction, schedule: Schedule, result: str) -> None:
    schedule.last_at, schedule.last_result = now(), result
    tx.emit("schedule.fired", schedule, name=schedule.name, result=result)


def _take_turn(tx: Transaction, schedule: Schedule) -> tuple[str, Iteration | None]:
    require_active(tx.session.get_one(Project, schedule.project_id))
    origin = {"project_id": schedule.project_id, "kind": "scheduled", "key": schedule.id}
    if last := tx.session.scalar(select(Proposal).filter_by(**origin).order_by(Proposal.id.desc()).limit(1)):
        if last.status == "open":
            return "Skipped: its last proposal is still open.", None
        if last.started_id and (earlier := tx.session.get_one(Iteration, last.started_id)).status in LIVE:
            return f"Skipped: iteration {earlier.number} is still open.", None
    user = tx.session.get_one(User, schedule.user_id)
    require_not_suspended(user)
    offer(tx, proposal := Proposal(**origin, title=schedule.name, text=schedule.brief, author=user.username, url=""))
    if schedule.action == "propose":
        return "Proposed.", None
    member = tx.session.get(Member, (schedule.project_id, user.id))
    if user.disabled or not member or member.role != "owner":
        return f"Only proposed, since {user.username} no longer owns the project.", None
    # Sharing this transaction's events and signals.
    in_their_name = Transaction(tx.runtime, tx.session, Caller.of(user), tx.signals, tx.events)
    try:
        with tx.all_or_nothing():
            opened = accept(in_their_name, proposal, Acceptance(version=proposal.version))
    except GatecrewError as error:
        return f"Only proposed: {error.message}", None
    assert opened
    return f"Started iteration {opened.number}.", opened
