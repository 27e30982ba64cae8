from datetime import datetime

from fastapi import APIRouter

from gatecrew.jobs.outcomes import CheckReport
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.checks.models import CheckRun, CheckStatus
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Output

router = APIRouter(prefix="/api/checks", tags=["Checks"])


class CheckRunView(Output):
    id: str
    commit: str
    tree: str
    status: CheckStatus
    error: str | None
    report: CheckReport | None
    created_at: datetime


@router.get("/{check_run_id}")
def get_check_run(check_run_id: str, caller: SignedIn, runtime: Running) -> CheckRunView:
    """One run of the project's checks, with their output and each test's result."""
    with runtime.read() as session:
        return CheckRunView.model_validate(find(session, caller, CheckRun, check_run_id))
