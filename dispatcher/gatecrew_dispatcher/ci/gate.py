"""Outside CI can hold a gate shut. It can never open one."""

from collections.abc import Collection, Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict
from gatecrew.text import one_line
from gatecrew_dispatcher.ci.models import CiResult
from gatecrew_dispatcher.forge_links.models import policy_of
from gatecrew_dispatcher.forges.news import CiState
from gatecrew_dispatcher.stages.models import Stage


def results_for(session: Session, project_id: str, commit: str) -> list[CiResult]:
    query = select(CiResult).filter_by(project_id=project_id, commit=commit)
    return list(session.scalars(query.order_by(CiResult.name)))


def obstacle(states: Mapping[str, CiState], required: Collection[str]) -> str | None:
    counted = required or [name for name, state in states.items() if state != "skipped"]
    if not counted:
        return "nothing has been reported"
    unmet = [f"{name}: {states.get(name, 'not reported')}" for name in counted if states.get(name) != "passed"]
    return one_line("; ".join(unmet), 500) or None


def require_outside_ci(session: Session, stage: Stage) -> None:
    policy, commit = policy_of(session, stage.project_id), stage.iteration.tip
    if policy.ci_gate is None or stage.number < policy.ci_gate:
        return
    states = {result.name: result.state for result in results_for(session, stage.project_id, commit)}
    if unmet := obstacle(states, policy.ci_names):
        remedy = "Send the pull request if it lacks this commit, and wait for CI or fix what it found."
        raise Conflict(f"Outside CI has not passed {commit[:8]} ({unmet}).", remedy, code="ci_not_passed")
