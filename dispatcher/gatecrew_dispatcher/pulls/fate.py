"""What a merge or a close on the forge does to the iteration. It passes no gate."""

from sqlalchemy import ColumnElement, select

from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.events.models import Event
from gatecrew_dispatcher.forge_links.models import ForgeLink
from gatecrew_dispatcher.forge_links.service import forge_of
from gatecrew_dispatcher.forges.client import Pull
from gatecrew_dispatcher.iterations import service as iterations
from gatecrew_dispatcher.iterations.state import LIVE
from gatecrew_dispatcher.proposals.models import Proposal
from gatecrew_dispatcher.proposals.offering import withdraw
from gatecrew_dispatcher.pulls.models import PullRequest
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.stages.models import DELIVERY
from gatecrew_dispatcher.stages.state import current_stage
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.tasks.state import set_status


def ask_fate(runtime: Runtime, project_id: str, number: int | None = None) -> list[PullRequest]:
    """Of one pull request, or else of all that are open. Returns those that were asked about."""
    with runtime.read() as session:
        if not (link := session.get(ForgeLink, project_id)):
            return []
        which = (PullRequest.number == number) if number else (PullRequest.state == "open")
        query = select(PullRequest).filter_by(project_id=project_id, place=link.place)
        numbers = {pull.id: pull.number for pull in session.scalars(query.where(which)) if pull.number}
    if not numbers:
        return []
    with forge_of(runtime, link) as forge:
        found = {pull_id: forge.pull(each) for pull_id, each in numbers.items()}
    with runtime.write() as tx:
        pulls = list(tx.session.scalars(select(PullRequest).where(PullRequest.id.in_(found))))
        for pull in pulls:
            record_fate(tx, pull, found[pull.id])
    return pulls


def record_fate(tx: Transaction, pull: PullRequest, found: Pull) -> None:
    iteration = pull.iteration
    # Merged into some other branch, its work has not reached the one that the project follows.
    state = "closed" if found.state == "merged" and found.base != iteration.project.default_branch else found.state
    if state == pull.state:
        return
    pull.state, pull.changed_at = state, now()
    pull.stop_sending()
    tx.emit("pull.reopened" if state == "open" else f"pull.{state}", pull, number=pull.number, url=pull.url)
    if state == "open" or iteration.project.archived:
        return
    withdraw(tx, Proposal.pull_id == pull.id, Proposal.kind == "fix")
    if state == "closed" and iteration.status == "open":
        iterations.pause(tx, iteration)
    elif state == "merged" and iteration.status in LIVE and _is_finished_by(tx, pull):
        take_off_queue(tx, Task.iteration_id == iteration.id, Task.landing_commit.is_(None))
        iterations.end(tx, iteration, "merged")


def take_off_queue(tx: Transaction, *which: ColumnElement[bool]) -> None:
    """For tasks that a rebase has queued again, and that upstream has merged meanwhile."""
    for task in tx.session.scalars(select(Task).where(Task.status == "approved", *which)).all():
        # Queueing put its revision's commit in place of the one that it landed as, which an earlier branch keeps.
        landings = select(Event.data).filter_by(project_id=task.project_id, task_id=task.id, type="task.merged")
        landing = tx.session.scalar(landings.order_by(Event.id.desc()).limit(1)) or {}
        task.commit, task.in_base = landing.get("commit", task.commit), True
        set_status(tx, task, "merged")


def _is_finished_by(tx: Transaction, pull: PullRequest) -> bool:
    """Otherwise it goes on, rebased, with what the pull request did not hold."""
    stage = current_stage(tx.session, pull.iteration_id)
    if pull.iteration.track == "full" and stage and (stage.number, stage.status) != (DELIVERY, "in_review"):
        return False
    standing = select(Task).filter_by(iteration_id=pull.iteration_id).where(Task.status != "cancelled")
    tasks = tx.session.scalars(standing).all()
    return bool(tasks) and all(
        task.status in ("approved", "merged") and task.revision_id in pull.revisions for task in tasks
    )
