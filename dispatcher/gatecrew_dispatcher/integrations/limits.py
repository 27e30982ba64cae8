"""What an integration token may do, within what its user may."""

from gatecrew.errors import Forbidden
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.users.models import Caller

OPEN_TO_INTEGRATIONS = frozenset(
    {
        *("get_current_token", "list_projects", "get_project", "list_iterations", "get_iteration"),
        *("list_stages", "get_stage", "list_documents", "list_requirements", "list_tasks", "get_task"),
        *("list_revisions", "get_diff", "get_check_run", "list_releases", "download_package", "get_proposal"),
        *("create_iteration", "start_stage", "abandon_iteration", "create_proposal"),
    }
)
"""Routes, by name. Each must find its projects through `access`, which is what keeps a token to its own."""


def require_person(caller: Caller | None) -> None:
    if caller and caller.integration:
        remedy = "For the short track, which waives four, propose the work with POST /api/proposals."
        raise Forbidden("An integration token cannot pass or waive a gate.", remedy, code="integration_token")


def require_opener(caller: Caller | None, iteration: Iteration) -> None:
    if caller and caller.integration and iteration.token_id != caller.token_id:
        raise Forbidden("This token did not open the iteration.", "Ask a person.", code="integration_token")


def require_starter(caller: Caller | None, stage: Stage) -> None:
    require_opener(caller, stage.iteration)
    if caller and caller.integration and stage.number:
        raise Forbidden("An integration token starts only the first stage.", "Ask a person.", code="integration_token")
