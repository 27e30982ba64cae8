from fastapi import APIRouter
from sqlalchemy import select

from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.iterations.state import find_to_change, project_taking_work
from gatecrew_dispatcher.landing.branch import complete_move
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.proposals import service
from gatecrew_dispatcher.proposals.models import Proposal, ProposalStatus
from gatecrew_dispatcher.proposals.offering import propose_small_change
from gatecrew_dispatcher.proposals.schemas import Acceptance, NewProposal, ProposalView
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api/proposals", tags=["Proposals"])


@router.get("")
def list_proposals(
    project_id: str, caller: SignedIn, runtime: Running, window: Paging, status: ProposalStatus | None = None
) -> Page[ProposalView]:
    """Work that the leader, issues, review comments and red CI ask for, the newest first."""
    with runtime.read() as session:
        query = select(Proposal).filter_by(project_id=find(session, caller, Project, project_id).id)
        query = query.filter_by(status=status) if status else query
        return window.page(session, query, Proposal.id, each(ProposalView), newest_first=True)


@router.post("", status_code=201)
def create_proposal(body: NewProposal, caller: SignedIn, runtime: Running) -> ProposalView:
    """Propose an iteration on the short track, which an integration token cannot open by itself."""
    with runtime.write(caller) as tx:
        project = project_taking_work(tx.session, caller, body.project_id)
        return ProposalView.model_validate(propose_small_change(tx, project.id, body.brief))


@router.get("/{proposal_id}")
def get_proposal(proposal_id: str, caller: SignedIn, runtime: Running) -> ProposalView:
    """One proposal."""
    with runtime.read() as session:
        return ProposalView.model_validate(find(session, caller, Proposal, proposal_id))


@router.post("/{proposal_id}/accept")
def accept_proposal(proposal_id: str, body: Acceptance, caller: SignedIn, runtime: Running) -> ProposalView:
    """It becomes a task of its iteration; or, for an issue or an iteration that has ended, starts a new iteration.

    Of the leader's proposal, all the actions are done in your name, or none.
    """
    with runtime.write(caller) as tx:
        proposal = find_to_change(tx.session, caller, Proposal, proposal_id, "reviewer")
        opened = service.accept(tx, proposal, body)
    if opened:
        complete_move(runtime, opened)
    return ProposalView.model_validate(proposal)


@router.post("/{proposal_id}/dismiss")
def dismiss_proposal(proposal_id: str, caller: SignedIn, runtime: Running) -> ProposalView:
    """It leaves the inbox, and can still be accepted later."""
    with runtime.write(caller) as tx:
        service.dismiss(tx, proposal := find_to_change(tx.session, caller, Proposal, proposal_id, "reviewer"))
        return ProposalView.model_validate(proposal)
