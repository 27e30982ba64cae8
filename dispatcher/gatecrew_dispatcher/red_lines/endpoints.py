from typing import Annotated

from fastapi import APIRouter
from pathspec import GitIgnoreSpec
from pydantic import AfterValidator, Field

from gatecrew.red_lines import RedLines
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.iterations.state import require_active
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.fields import Input, Name

router = APIRouter(prefix="/api/projects/{project_id}/red-lines", tags=["Questions"])
Count = Annotated[int, Field(ge=0, le=10**9)]


def _pattern(typed: str) -> str:
    GitIgnoreSpec.from_lines([typed])
    return typed


class RedLinesChange(Input):
    """Null lifts a line; what is left out stays."""

    deletions: Count | None = None
    protected: Annotated[list[Annotated[Name, AfterValidator(_pattern)]], Field(max_length=200)] | None = None
    outside_scope: Count | None = None
    step_size: Annotated[Count, Field(ge=1000)] | None = None
    failures: Annotated[Count, Field(ge=1)] | None = None


@router.get("")
def get_red_lines(project_id: str, caller: SignedIn, runtime: Running) -> RedLines:
    """What no agent does in the project without a person's yes."""
    with runtime.read() as session:
        return find(session, caller, Project, project_id).red_lines


@router.patch("")
def change_red_lines(project_id: str, body: RedLinesChange, caller: SignedIn, runtime: Running) -> RedLines:
    """They hold for each job from its next attempt. Owner only."""
    with runtime.write(caller) as tx:
        require_active(project := find(tx.session, caller, Project, project_id, "owner"))
        lines = project.red_lines.model_dump() | body.model_dump(exclude_unset=True)
        project.own_red_lines = RedLines.model_validate(lines | {"protected": lines["protected"] or ()})
        tx.emit("project.red_lines_changed", project, **project.red_lines.model_dump(mode="json"))
        return project.red_lines
