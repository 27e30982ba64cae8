"""Asking for a pull request, and keeping it up to date."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict
from gatecrew_dispatcher.database.base import new_id, now
from gatecrew_dispatcher.errands.queue import hurry, send_on_errand
from gatecrew_dispatcher.forge_links.models import ForgeLink
from gatecrew_dispatcher.forge_links.service import lane_of, link_of, place_on_forge
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.state import require_active, require_live
from gatecrew_dispatcher.proposals.models import Proposal
from gatecrew_dispatcher.proposals.offering import withdraw
from gatecrew_dispatcher.pulls.models import PullRequest
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Task


def open_pull_of(session: Session, iteration: Iteration) -> PullRequest | None:
    if not (link := session.get(ForgeLink, iteration.project_id)):
        return None
    query = select(PullRequest).filter_by(iteration_id=iteration.id, place=link.place, state="open")
    return session.scalar(query.order_by(PullRequest.id.desc()).limit(1))


def request_pull(tx: Transaction, iteration: Iteration, *, follows: bool) -> PullRequest:
    if iteration.status == "delivered":
        require_active(iteration.project)
    else:
        require_live(iteration)
    link = link_of(tx.session, iteration.project_id)
    place_on_forge(iteration.project)
    if obstacle := _obstacle(tx.session, iteration):
        raise obstacle
    if not (pull := open_pull_of(tx.session, iteration)):
        _require_unsent(tx.session, iteration, link)
        pull_id = new_id()
        # Another project may follow the same repository, and count its iterations from 1 too.
        branch = f"gatecrew/{iteration.number}-{pull_id[-6:]}"
        pull = PullRequest(id=pull_id, project_id=link.project_id, iteration=iteration, place=link.place, branch=branch)
    pull.follows, pull.retry_at = follows, None
    tx.add(pull)
    tx.emit("pull.requested", pull, branch=pull.branch, commit=iteration.tip, follows=follows)
    _send(tx, pull)
    hurry(tx, "pull", pull.id)
    return pull


def stop_pulls(tx: Transaction, iteration: Iteration) -> None:
    require_active(iteration.project)
    if not (pulls := tx.session.scalars(select(PullRequest).filter_by(iteration_id=iteration.id)).all()):
        raise Conflict("No pull request was asked for in this iteration.", "There is nothing to stop.", code="no_pull")
    for pull in pulls:
        if pull.wanted or pull.error or (pull.follows and pull.state != "merged"):
            pull.follows = False
            pull.stop_sending()
            tx.emit("pull.stopped", pull, number=pull.number)


def keep_pull_current(tx: Transaction, iteration: Iteration) -> None:
    """Called when the branch has come to rest, so that the forge sees no half-rebased branch and CI runs once."""
    if (pull := open_pull_of(tx.session, iteration)) and pull.follows and not _obstacle(tx.session, iteration):
        _send(tx, pull)


def hand_over(tx: Transaction, pull: PullRequest, iteration: Iteration) -> None:
    """An accepted proposal stays with its iteration, which is how the pull request's earlier ones are known."""
    pull.iteration = iteration
    undecided = update(Proposal).where(Proposal.pull_id == pull.id, Proposal.status != "accepted")
    tx.session.execute(undecided.values(iteration_id=iteration.id))


def call_off(tx: Transaction, iteration: Iteration) -> None:
    """Its work is given up, so what has yet to be sent is not, and what CI found in it needs no fix."""
    withdraw(tx, Proposal.iteration_id == iteration.id, Proposal.kind == "fix")
    for pull in tx.session.scalars(select(PullRequest).filter_by(iteration_id=iteration.id, state="open")):
        pull.stop_sending()


def hand_back(tx: Transaction, iteration: Iteration) -> None:
    """Returns a pull request to the delivery that this iteration was to mend."""
    mended = select(Iteration).join(Proposal, Proposal.iteration_id == Iteration.id)
    mended = mended.where(Proposal.started_id == iteration.id, Iteration.status == "delivered")
    for pull in tx.session.scalars(select(PullRequest).filter_by(iteration_id=iteration.id, state="open")).all():
        if delivery := tx.session.scalar(mended.where(Proposal.pull_id == pull.id)):
            hand_over(tx, pull, delivery)


def holds_work_given_up(session: Session, pull: PullRequest) -> bool:
    held = select(Task.id).join(Iteration, Iteration.id == Task.iteration_id)
    held = held.where(Iteration.project_id == pull.project_id, Task.revision_id.in_(pull.revisions))
    return bool(session.scalar(held.where(Task.set_aside | (Iteration.status == "abandoned")).limit(1)))


def _require_unsent(session: Session, iteration: Iteration, link: ForgeLink) -> None:
    pulls = select(PullRequest).filter_by(project_id=iteration.project_id, place=link.place)
    if pull := session.scalar(pulls.filter_by(state="merged", pushed=iteration.tip).limit(1)):
        message = f"This work was merged in pull request #{pull.number}."
        raise Conflict(message, "Start a new iteration for more.", code="nothing_to_send")
    earlier = pulls.join(Proposal, Proposal.pull_id == PullRequest.id).where(Proposal.iteration_id == iteration.id)
    taken_over = earlier.where(PullRequest.iteration_id != iteration.id, PullRequest.state != "closed")
    if pull := session.scalar(taken_over.limit(1)):
        message = f"This work is in pull request #{pull.number}, which iteration {pull.iteration.number} took over."
        raise Conflict(message, "Go on in that iteration.", code="taken_over")


def _obstacle(session: Session, iteration: Iteration) -> Conflict | None:
    if session.scalar(select(Task.id).filter_by(iteration_id=iteration.id, status="approved").limit(1)):
        return Conflict("Approved commits have yet to land.", "Wait for the merge queue.", code="still_landing")
    if iteration.tip == iteration.base:
        remedy = "Approve a task first."
        return Conflict("The branch has no commit that the default branch lacks.", remedy, code="nothing_to_send")
    return None


def _send(tx: Transaction, pull: PullRequest) -> None:
    landed = select(Task.revision_id).filter_by(iteration_id=pull.iteration_id, status="merged")
    pull.wanted, pull.wanted_revisions = pull.iteration.tip, tuple(map(str, tx.session.scalars(landed)))
    pull.error, pull.changed_at = pull.error if pull.retry_at else None, now()
    send_on_errand(tx, "pull", pull.id, lane=lane_of(pull.project_id), project_id=pull.project_id)
