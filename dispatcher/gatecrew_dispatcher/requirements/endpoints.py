from typing import Literal

from fastapi import APIRouter
from sqlalchemy import select

from gatecrew.jobs.outcomes import TestResult
from gatecrew_dispatcher.checks.models import CheckRun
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
    tasks: list[str]
    tests: list[TestResult]


@router.get("")
def list_requirements(selected: Selected, caller: SignedIn, runtime: Running, window: Paging) -> Page[RequirementView]:
    """The approved requirements. One is proven when tests carry its key and all of them pass on the branch's tip."""
    with runtime.read() as session:
        iteration = selected.iteration(session, caller)
        runs = select(CheckRun.report).filter_by(project_id=iteration.project_id, tree=iteration.tip_tree)
        report = session.scalar(runs.where(CheckRun.report.is_not(None)).order_by(CheckRun.id.desc()).limit(1))
        return window.of(
            [
                RequirementView(
                    id=found.requirement.id,
                    key=found.requirement.key,
                    title=headline(found.requirement.text),
                    text=found.requirement.text,
                    status="proven" if found.proven else "unproven",
                    tasks=found.tasks,
                    tests=found.tests,
                )
                for found in evidence_for(session, iteration.id, report)
            ]
        )
