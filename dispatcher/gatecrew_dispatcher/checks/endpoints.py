from fastapi import APIRouter

from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.checks.schemas import CheckRunView
from gatecrew_dispatcher.web.dependencies import Running, SignedIn

router = APIRouter(prefix="/api/checks", tags=["Checks"])


@router.get("/{check_run_id}")
def get_check_run(check_run_id: str, caller: SignedIn, runtime: Running) -> CheckRunView:
    """One run of the project's checks, with their output and each test's result."""
    with runtime.read() as session:
        return CheckRunView.model_validate(find(session, caller, CheckRun, check_run_id))
