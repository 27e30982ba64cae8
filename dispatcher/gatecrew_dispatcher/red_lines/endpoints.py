from fastapi import APIRouter

from gatecrew.red_lines import RedLines
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.iterations.state import find_to_change
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.red_lines.schemas import RedLinesChange
from gatecrew_dispatcher.web.dependencies import Running, SignedIn

router = APIRouter(prefix="/api/projects/{project_id}/red-lines", tags=["Questions"])


@router.get("")
def get_red_lines(project_id: str, caller: SignedIn, runtime: Running) -> RedLines:
    """What no agent does in the project without a person's yes."""
    with runtime.read() as session:
        return find(session, caller, Project, project_id).red_lines


@router.patch("")
def change_red_lines(project_id: str, body: RedLinesChange, caller: SignedIn, runtime: Running) -> RedLines:
    """They hold for each job from its next attempt. Owner only."""
    with runtime.write(caller) as tx:
        project = find_to_change(tx.session, caller, Project, project_id, "owner")
        project.own_red_lines = body.applied_to(project.red_lines)
        tx.emit("project.red_lines_changed", project, **project.red_lines.model_dump(mode="json"))
        return project.red_lines
