"""One walk of an iteration's merge queue, correcting whatever is out of place.

Several candidates are checked at once, each on top of those ahead. A change is blamed only when everything under it
has landed; until then it is passed over.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew.jobs.work import Feedback
from gatecrew.text import clip
from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.checks.service import ensure_run, known_run
from gatecrew_dispatcher.checks.tip import tip_is_green
from gatecrew_dispatcher.database.turns import IN_THE_BACKGROUND
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.landing.branch import complete_move
from gatecrew_dispatcher.landing.candidates import Candidate, approved_change, candidate_for
from gatecrew_dispatcher.revisions.footing import Base
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.stages.progress import settle
from gatecrew_dispatcher.tasks.graph import around_merge_queue
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.tasks.rules import may_land
from gatecrew_dispatcher.tasks.stacks import send_back_outdated
from gatecrew_dispatcher.tasks.state import set_status

DEPTH = 8
_APPROVALS = (
    select(Task.id, Task.approval_id)
    .filter_by(iteration_id=bindparam("iteration_id"), status="approved")
    .order_by(Task.approval_id)
)


@dataclass
class Walk:
    landable: list[Candidate] = field(default_factory=list)
    unchecked: list[Candidate] = field(default_factory=list)
    blamed: list[tuple[Candidate, CheckRun | None]] = field(default_factory=list)

    def candidates(self) -> list[Candidate]:
        return [*self.landable, *self.unchecked, *(candidate for candidate, _ in self.blamed)]


def advance(runtime: Runtime, iteration_id: str) -> None:
    with runtime.read() as session:
        seen = session.get(Iteration, iteration_id)
        if not seen:
            return
        walk = _walk(runtime, session, seen) if seen.status == "open" and not seen.next_tip else Walk()
    if walk.candidates():
        with runtime.write(patience=IN_THE_BACKGROUND) as tx:
            iteration = tx.session.get(Iteration, iteration_id)
            if not iteration or not _still_holds(tx, walk, seen, iteration):
                tx.signal("landing", iteration_id)
                return
            _apply(tx, iteration, walk)
            seen = iteration
    if seen.next_tip:
        complete_move(runtime, seen)


def _walk(runtime: Runtime, session: Session, iteration: Iteration) -> Walk:
    walk, placed, all_passed = Walk(), set[str](), True
    onto, repository = Base(iteration.tip, iteration.tip_tree), runtime.repository(iteration.project_id)
    environment = iteration.project.environment.without_run()
    for _, approval_id in zip(range(DEPTH), _in_turn(session, iteration, placed), strict=False):
        candidate = candidate_for(repository, approved_change(runtime, approval_id), onto)
        run = (
            known_run(session, iteration, environment, tree=candidate.tree, occasion=_occasion(iteration, candidate))
            if candidate.applies
            else None
        )
        if not candidate.applies or (run and run.status in ("failed", "error")):
            if not placed:
                walk.blamed.append((candidate, run))
            continue
        all_passed = all_passed and run is not None and run.status == "passed"
        if all_passed:
            walk.landable.append(candidate)
        elif not run:
            walk.unchecked.append(candidate)
        placed.add(candidate.approved.task_id)
        onto = Base(candidate.commit, candidate.tree)
    return walk


def _in_turn(session: Session, iteration: Iteration, placed: set[str]) -> Iterator[str]:
    """Approvals from the oldest, each once its task's dependencies have landed or have been placed ahead of it."""
    waiting = _approvals(session, iteration)
    nodes = around_merge_queue(session, iteration.id) if waiting else {}
    green = bool(waiting) and tip_is_green(session, iteration)

    def is_due(task_id: str) -> bool:
        return may_land(task_id, nodes, placed, on_green=green)

    while task_id := next(filter(is_due, waiting), None):
        yield str(waiting.pop(task_id))


def _approvals(session: Session, iteration: Iteration) -> dict[str, str | None]:
    return dict(session.execute(_APPROVALS, {"iteration_id": iteration.id}).all())


def _still_holds(tx: Transaction, walk: Walk, seen: Iteration, iteration: Iteration) -> bool:
    """The walk ran outside any lock, so a person may have acted meanwhile."""

    def state(of: Iteration) -> object:
        return of.status, of.generation, of.tip, of.next_tip, of.project.environment

    approvals = {candidate.approved.approval_id for candidate in walk.candidates()}
    return state(seen) == state(iteration) and approvals <= set(_approvals(tx.session, iteration).values())


def _apply(tx: Transaction, iteration: Iteration, walk: Walk) -> None:
    for candidate in walk.unchecked:
        task = tx.session.get_one(Task, candidate.approved.task_id)
        ensure_run(
            tx,
            iteration,
            iteration.project.environment.without_run(),
            owner=task,
            commit=candidate.commit,
            tree=candidate.tree,
            occasion=_occasion(iteration, candidate),
        )
    for candidate in walk.landable:
        tx.session.get_one(Task, candidate.approved.task_id).landing_commit = candidate.commit
        iteration.next_tip, iteration.next_tip_tree = candidate.commit, candidate.tree
    for candidate, run in walk.blamed:
        _blame(tx, candidate, tx.session.get_one(CheckRun, run.id) if run else None)
    if walk.blamed:
        settle(tx, iteration)


def _blame(tx: Transaction, candidate: Candidate, run: CheckRun | None) -> None:
    task = tx.session.get_one(Task, candidate.approved.task_id)
    if candidate.conflicts:
        tx.emit("task.conflicted", task, key=task.key, paths=candidate.conflicts[:50])
        send_back_outdated(tx, task, Feedback(kind="conflict", text=", ".join(candidate.conflicts[:50])))
    elif run and run.report and not any(result.setup_failed for result in run.report.results):
        tx.emit("task.broke_checks", task, key=task.key, check_run_id=run.id)
        send_back_outdated(tx, task, Feedback(kind="checks", text=clip(run.report.failures(), 16_000)))
    else:
        # Probably no fault of the work, so no agent is asked, and the approval stands for a retry.
        cause = "The branch already has all of this change. Cancel the task."
        if run:
            failure = run.error or f"Set-up failed.\n{clip(run.report.failures() if run.report else '', 2000)}"
            cause = f"{failure}\nA retry queues the approved commit again; reword the task first to have it reworked."
        set_status(tx, task, "failed", error=cause)
        tx.signal("landing", task.iteration_id)


def _occasion(iteration: Iteration, candidate: Candidate) -> str:
    return f"{candidate.approved.approval_id}/{candidate.commit}/{iteration.round}"
