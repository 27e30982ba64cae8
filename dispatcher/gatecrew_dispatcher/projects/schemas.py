from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from gatecrew.environment import Check, Run, TestService
from gatecrew.isolation import Tier
from gatecrew_dispatcher.iterations.models import IterationStatus, Track
from gatecrew_dispatcher.projects.environment import EnvironmentChange
from gatecrew_dispatcher.projects.models import MemberRole
from gatecrew_dispatcher.repositories.credentials import Credentials
from gatecrew_dispatcher.stages.models import StageStatus
from gatecrew_dispatcher.users.schemas import Username
from gatecrew_dispatcher.web.fields import AS_TYPED, Address, Brief, Comment, Input, Name, Output


class NewProject(EnvironmentChange):
    name: Name
    brief: Brief
    repository: Address | None = None
    """A URL, or a path on the server, that the project follows."""
    credentials: Credentials | None = None
    branch: Name | None = None
    """Default: the repository's own default branch."""
    track: Track = "full"
    challenger: bool = True
    reflects: bool = True


class ProjectChange(EnvironmentChange):
    name: Name | None = None
    archived: bool | None = None
    challenger: bool | None = None
    """Whether a second role criticises each document before you read it."""
    reflects: bool | None = None
    """Whether the leader writes briefings at milestones, and proposes lessons after an iteration."""
    max_tier: Tier | None = None
    """The highest isolation tier that any role gets here. Only an admin can set 4."""


class Quarantine(Input):
    tests: list[Annotated[str, Field(max_length=500), AS_TYPED]] = Field(max_length=1000)
    """All the tests that are to be in quarantine, by their names in the report."""
    reason: Comment = ""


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
    max_tier: int
    challenger: bool
    reflects: bool
    demo: bool
    """Its model's replies are replayed from a recording."""
    source: str | None
    default_branch: str
    has_credentials: bool
    head: str
    checks: list[Check]
    services: list[TestService]
    variables: dict[str, str]
    quarantined: list[str]
    run: Run | None
    branch: str
    """Where the current iteration's tasks land."""
    iteration_id: str
    iteration_number: int
    iteration_status: IterationStatus
    stage: int
    """The current iteration's first stage that has not been passed, or its last."""
    stage_status: StageStatus
    created_at: datetime
