from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query

from gatecrew_dispatcher.ci.gate import obstacle, results_for
from gatecrew_dispatcher.forge_links.models import policy_of
from gatecrew_dispatcher.forges.news import CiState
from gatecrew_dispatcher.iterations.schemas import Selected
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Output

router = APIRouter(prefix="/api/ci", tags=["Forges"])


class CiResultView(Output):
    name: str
    state: CiState
    url: str
    summary: str
    reported_at: datetime


class CiView(Output):
    commit: str
    results: list[CiResultView]
    gate: int | None
    """From this stage on, a gate needs outside CI."""
    obstacle: str | None
    """Why the commit does not count as passed."""


@router.get("")
def get_ci(
    selected: Selected,
    caller: SignedIn,
    runtime: Running,
    commit: Annotated[str | None, Query(pattern="^[0-9a-f]{40}$", description="Default: the branch's tip.")] = None,
) -> CiView:
    """What outside CI has reported on a commit."""
    with runtime.read() as session:
        iteration = selected.iteration(session, caller)
        commit, policy = commit or iteration.tip, policy_of(session, iteration.project_id)
        results = results_for(session, iteration.project_id, commit)
        return CiView(
            commit=commit,
            results=[CiResultView.model_validate(result) for result in results],
            gate=policy.ci_gate,
            obstacle=obstacle({result.name: result.state for result in results}, policy.ci_names),
        )
