from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from gatecrew.jobs.work import Check
from gatecrew_dispatcher.iterations.models import IterationStatus
from gatecrew_dispatcher.projects.models import MemberRole
from gatecrew_dispatcher.stages.models import StageStatus
from gatecrew_dispatcher.users.schemas import Username
from gatecrew_dispatcher.web.fields import AS_LINE, AS_TYPED, Address, Brief, Input, Name, Output, ShellCommand


def _inside(folder: str) -> str:
    parts = [part for part in folder.replace("\\", "/").split("/") if part not in ("", ".")]
    if folder.startswith("/") or ".." in parts:
        raise PydanticCustomError("outside", "Input should be a folder inside the repository, such as web or apps/api")
    return "/".join(parts)


class NewCheck(Input):
    name: Name
    command: Annotated[str, Field(min_length=1, max_length=4000), AS_TYPED]
    folder: Annotated[str, Field(max_length=1000), AS_LINE, AfterValidator(_inside)] = ""
    setup_command: ShellCommand = ""


class CheckSettings(Input):
    check_command: ShellCommand | None = None
    """Short for a single check. With none, the plan proposes one."""
    setup_command: ShellCommand | None = None
    """Installs that check's dependencies inside the project's folder. It alone reaches package hosts."""
    checks: list[NewCheck] | None = Field(default=None, min_length=1, max_length=20)


class NewProject(CheckSettings):
    name: Name
    brief: Brief
    repository: Address | None = None
    """A URL, or a path on the server, whose default branch is copied."""


class ProjectChange(CheckSettings):
    name: Name | None = None
    archived: bool | None = None


class Transfer(Input):
    username: Username


class NewMember(Input):
    username: Username
    role: Literal["viewer", "reviewer"]


class MemberView(Output):
    user_id: str
    username: str
    role: MemberRole


class ProjectView(Output):
    id: str
    name: str
    role: MemberRole
    """Yours."""
    archived: bool
    demo: bool
    """Its model's replies are replayed from a recording."""
    source: str | None
    default_branch: str
    checks: list[Check]
    branch: str
    """Where the current iteration's tasks land."""
    iteration_id: str
    iteration_number: int
    iteration_status: IterationStatus
    stage: int
    """The current iteration's first stage that has not been passed, or its last."""
    stage_status: StageStatus
    created_at: datetime
