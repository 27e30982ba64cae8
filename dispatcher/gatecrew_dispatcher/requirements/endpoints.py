from fastapi import APIRouter

from gatecrew_dispatcher.iterations.schemas import Selected
from gatecrew_dispatcher.requirements.matrix import RequirementView, matrix_of
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging

router = APIRouter(prefix="/api/requirements", tags=["Requirements"])


@router.get("")
def list_requirements(selected: Selected, caller: SignedIn, runtime: Running, window: Paging) -> Page[RequirementView]:
    """The traceability matrix. A requirement is proven when tests carry its key and all pass on the branch's tip."""
    with runtime.read() as session:
        return window.of(matrix_of(session, selected.iteration(session, caller)))
