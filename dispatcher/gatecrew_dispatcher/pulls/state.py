"""Asking for a pull request, and keeping it up to date."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict
from gatecrew_dispatcher.database.base import new_id, now
from gatecrew_dispatcher.errands.queue import send_on_errand
from gatecrew_dispatcher.forge_links.models import ForgeLink
from gatecrew_dispatcher.forge_links.service import link_of, place_on_forge
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.state import require_active, require_live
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
        pull_id = new_id()
        # Another project may follow the same repository, and count its iterations from 1 too.
        branch = f"gatecrew/{iteration.number}-{pull_id[-6:]}"
        pull = PullRequest(id=pull_id, project_id=link.project_id, iteration=iteration, place=link.place, branch=branch)
    pull.follows = follows
    tx.add(pull)
    tx.emit("pull.requested", pull, branch=pull.branch, commit=iteration.tip, follows=follows)
    _send(tx, pull)
    return pull


def keep_pull_current(tx: Transaction, iteration: Iteration) -> None:
    """Called when the branch has come to rest, so that the forge sees no half-rebased branch and CI runs once."""
    if (pull := open_pull_of(tx.session, iteration)) and pull.follows and not _obstacle(tx.session, iteration):
        _send(tx, pull)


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
    pull.error, pull.changed_at = None, now()
    send_on_errand(tx, "pull", pull.id, lane=f"forge {pull.project_id}", project_id=pull.project_id)
