"""Moving an iteration's branch: record the intent, move the ref, record the result."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock

from filelock import FileLock
from sqlalchemy import bindparam, select

from gatecrew.git.command import GitError
from gatecrew_dispatcher.database.turns import IN_THE_BACKGROUND
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.state import live_iterations
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.revisions.models import Revision
from gatecrew_dispatcher.roles.succession import itself_or_heir
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.stages.progress import reopen, settle
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.tasks.state import set_status

_LANDING = (
    select(Task)
    .filter_by(iteration_id=bindparam("iteration_id"), status="approved")
    .where(Task.landing_commit.is_not(None))
    .order_by(Task.approval_id)
)


def complete_move(runtime: Runtime, intended: Iteration) -> None:
    """Carries out a recorded intent. After a crash on either side of the ref's move, this is simply done again."""
    # The file is for other dispatchers. Iterations share 256 of them, so that they do not pile up.
    with _moving(intended.id), FileLock(runtime.settings.home / "locks" / f"moving-{intended.id[-2:]}.lock"):
        with runtime.read() as session:
            current = session.get(Iteration, intended.id)
        if current and current.next_tip:
            _move(runtime, current)


@lru_cache(maxsize=1024)
def _moving(iteration_id: str) -> Lock:
    """A branch that is begun anew has no old value to compare, so an outdated move must not overtake a newer one."""
    return Lock()


def _move(runtime: Runtime, intended: Iteration) -> None:
    target, repository, ref = (
        intended.next_tip,
        runtime.repository(intended.project_id),
        f"refs/heads/{intended.branch}",
    )
    assert target
    try:
        repository.move(ref, target, None if target == intended.tip else intended.tip)
    except GitError:
        if repository.resolve(ref) != target:
            raise
    with runtime.write(patience=IN_THE_BACKGROUND) as tx:
        iteration = tx.session.get(Iteration, intended.id)
        if not iteration or (iteration.generation, iteration.next_tip) != (intended.generation, target):
            return
        assert iteration.next_tip_tree
        landed = tx.session.scalars(_LANDING, {"iteration_id": iteration.id}).all()
        iteration.tip, iteration.tip_tree = target, iteration.next_tip_tree
        iteration.next_tip = iteration.next_tip_tree = None
        for task in landed:
            task.commit, task.landing_commit = task.landing_commit, None
            set_status(tx, task, "merged")
        settle(tx, iteration)
        tx.signal("landing", iteration.id)


def move_default_branch(tx: Transaction, project: Project, commit: str, tree: str) -> list[Iteration]:
    """Returns the iterations that had to be rebased."""
    project.head, project.head_tree = commit, tree
    rebased = [each for each in live_iterations(tx.session, project.id) if each.base != commit]
    for iteration in rebased:
        _begin_again(tx, iteration)
    return rebased


def _begin_again(tx: Transaction, iteration: Iteration) -> None:
    """What had landed is queued again for a new branch, and the old one stays."""
    project = iteration.project
    tasks = tx.session.scalars(select(Task).filter_by(iteration_id=iteration.id)).all()
    if any(task.revision_id for task in tasks):
        iteration.generation += 1
    iteration.begin_at(project.head, project.head_tree)
    tx.emit("iteration.rebased", iteration, number=iteration.number, branch=iteration.branch, base=project.head)
    queue_again(tx, tasks)
    reopen(tx, iteration)
    tx.signal("landing", iteration.id)


def queue_again(tx: Transaction, tasks: Sequence[Task]) -> None:
    for task in tasks:
        task.landing_commit = None
        if task.status == "merged" and not task.in_base:
            task.commit = tx.session.get_one(Revision, task.revision_id).commit
            task.role = itself_or_heir(tx.session, task.role)  # It may come back for rework.
            set_status(tx, task, "approved")
