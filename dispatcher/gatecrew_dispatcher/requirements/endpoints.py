from typing import Literal

from fastapi import APIRouter

from gatecrew.jobs.outcomes import TestResult
from gatecrew_dispatcher.checks.service import latest_report
from gatecrew_dispatcher.iterations.schemas import Selected
from gatecrew_dispatcher.requirements.service import evidence_for
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Output
from gatecrew_dispatcher.web.paging import Page, Paging
from gatecrew_leader.requirements import headline

router = APIRouter(prefix="/api/requirements", tags=["Requirements"])


class RequirementView(Output):
    id: str
    key: str
    title: str
    text: str
    """Markdown, with the acceptance criteria."""
    status: Literal["proven", "unproven"]
    outdated: bool
    """It has changed, and no task for the new wording has landed, so its tests prove nothing yet."""
    tasks: list[str]
    tests: list[TestResult]


@router.get("")
def list_requirements(selected: Selected, caller: SignedIn, runtime: Running, window: Paging) -> Page[RequirementView]:
    """The approved requirements. One is proven when tests carry its key and all of them pass on the branch's tip."""
    with runtime.read() as session:
        iteration = selected.iteration(session, caller)
        report = latest_report(session, iteration, iteration.tip_tree)
        return window.of(
            [
                RequirementView(
                    id=found.requirement.id,
                    key=found.requirement.key,
                    title=headline(found.requirement.text),
                    text=found.requirement.text,
                    status="proven" if found.proven else "unproven",
                    outdated=found.outdated,
                    tasks=found.tasks,
                    tests=found.tests,
                )
                for found in evidence_for(session, iteration, report)
            ]
        )
