from datetime import datetime

from pydantic import Field

from gatecrew_dispatcher.decisions.schemas import NewRemark
from gatecrew_dispatcher.stages.models import StageStatus
from gatecrew_dispatcher.stages.rules import Action
from gatecrew_dispatcher.web.fields import Comment, Input, Output
from gatecrew_leader.plans import RequirementKey, RoleName


class Approval(Input):
    version: int
    """The version that you read."""
    comment: Comment = ""
    start_next: bool = False
    waive: list[RequirementKey] | None = Field(default=None, max_length=10_000)
    """Stage 6 records each unproven requirement as waived by you. If you name them, any other gives 409."""


class Rejection(Input):
    version: int
    comment: Comment = ""
    """From stage 5 on it becomes a task, or one for each item if it is a list."""
    remarks: list[NewRemark] = Field(default_factory=list, max_length=200)
    role: RoleName | None = None
    """Who gets those tasks. Default: the role that did most of the stage."""


class StageView(Output):
    id: str
    project_id: str
    iteration_id: str
    number: int
    name: str
    status: StageStatus
    version: int
    """Of its latest document; 0 while it has none."""
    error: str | None
    note: str | None
    """What its job is waiting for."""
    changed_at: datetime
    approved_by: str | None = None
    actions: list[Action] = Field(default_factory=list)
    """What its state allows a reviewer to do."""
