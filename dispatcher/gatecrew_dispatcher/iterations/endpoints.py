from collections.abc import Callable

from fastapi import APIRouter
from sqlalchemy import select

from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.checks.schemas import CheckRunView
from gatecrew_dispatcher.checks.tip import tip_run
from gatecrew_dispatcher.iterations import service
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.schemas import IterationChange, IterationView, NewIteration
from gatecrew_dispatcher.iterations.state import project_taking_work
from gatecrew_dispatcher.landing.branch import complete_move
from gatecrew_dispatcher.projects.models import MemberRole, Project
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api/iterations", tags=["Iterations"])


@router.get("")
def list_iterations(project_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[IterationView]:
    """A project's iterations, the newest first."""
    with runtime.read() as session:
        query = select(Iteration).filter_by(project_id=find(session, caller, Project, project_id).id)
        return window.page(session, query, Iteration.number, each(IterationView), newest_first=True)


@router.post("", status_code=201)
def create_iteration(body: NewIteration, caller: SignedIn, runtime: Running) -> IterationView:
    """Ask for something more. It starts from the default branch, on a branch of its own."""
    with runtime.write(caller) as tx:
        project = project_taking_work(tx.session, caller, body.project_id)
        iteration = service.open_iteration(tx, project, body.brief, body.track)
    complete_move(runtime, iteration)
    return IterationView.model_validate(iteration)


@router.get("/{iteration_id}")
def get_iteration(iteration_id: str, caller: SignedIn, runtime: Running) -> IterationView:
    """One iteration."""
    with runtime.read() as session:
        return IterationView.model_validate(find(session, caller, Iteration, iteration_id))


@router.patch("/{iteration_id}")
def change_brief(iteration_id: str, body: IterationChange, caller: SignedIn, runtime: Running) -> IterationView:
    """Reword the brief, until the first gate is passed."""
    return _act(runtime, caller, iteration_id, lambda tx, iteration: service.change_brief(tx, iteration, body.brief))


@router.get("/{iteration_id}/checks")
def get_tip_checks(iteration_id: str, caller: SignedIn, runtime: Running) -> CheckRunView | None:
    """The checks of the branch as it is; null while they have not been run. No task starts while they are red."""
    with runtime.read() as session:
        run = tip_run(session, find(session, caller, Iteration, iteration_id))
        return CheckRunView.model_validate(run) if run else None


@router.post("/{iteration_id}/shorten")
def shorten_iteration(iteration_id: str, caller: SignedIn, runtime: Running) -> IterationView:
    """Take the short track, until the first gate is passed."""
    return _act(runtime, caller, iteration_id, service.shorten)


@router.post("/{iteration_id}/pause")
def pause_iteration(iteration_id: str, caller: SignedIn, runtime: Running) -> IterationView:
    """Stop every agent and the merge queue. Jobs keep their steps."""
    return _act(runtime, caller, iteration_id, service.pause)


@router.post("/{iteration_id}/resume")
def resume_iteration(iteration_id: str, caller: SignedIn, runtime: Running) -> IterationView:
    """Go on from where it was paused."""
    return _act(runtime, caller, iteration_id, service.resume)


@router.post("/{iteration_id}/abandon")
def abandon_iteration(iteration_id: str, caller: SignedIn, runtime: Running) -> IterationView:
    """End it for good, cancelling its open tasks. Its documents and branch stay. Owner only."""
    return _act(runtime, caller, iteration_id, service.abandon, "owner")


def _act(
    runtime: Runtime,
    caller: Caller,
    iteration_id: str,
    action: Callable[[Transaction, Iteration], None],
    need: MemberRole = "reviewer",
) -> IterationView:
    with runtime.write(caller) as tx:
        iteration = find(tx.session, caller, Iteration, iteration_id, need)
        action(tx, iteration)
        return IterationView.model_validate(iteration)
