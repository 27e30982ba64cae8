from datetime import datetime
from typing import Annotated

from pydantic import Field

from gatecrew_dispatcher.iterations.models import Track
from gatecrew_dispatcher.proposals.models import PlanEdit, ProposalKind, ProposalStatus
from gatecrew_dispatcher.proposals.offering import MAX_BRIEF_CHARACTERS
from gatecrew_dispatcher.web.fields import AS_TYPED, Brief, Id, Input, Name, Output
from gatecrew_leader.plans import RoleName

ProposedBrief = Annotated[str, Field(min_length=1, max_length=MAX_BRIEF_CHARACTERS), AS_TYPED]


class NewProposal(Input):
    project_id: Id
    brief: ProposedBrief
    """Its first line is the title."""


class Acceptance(Input):
    version: Annotated[int, Field(ge=1, le=10**9)]
    """The one that you read."""
    title: Name | None = None
    text: Brief | None = None
    """Your own wording, in place of the proposal's."""
    track: Track | None = None
    """Of a new iteration. Default: full for an issue, and otherwise short."""
    role: RoleName | None = None
    """Of a new task. Default: the role that did most of the coding."""


class ProposalView(Output):
    id: str
    project_id: str
    iteration_id: str | None
    kind: ProposalKind
    """`iteration` comes from a labelled issue, `fix` from red CI, `rework` from review comments, and `scheduled` from
    a schedule. `requested` is a small change that a token asked for. `plan` and `diagnosis` are the leader's."""
    title: str
    text: str
    """Written outside, perhaps by a stranger; or the leader's reason."""
    diff: list[PlanEdit] | None
    """What the leader's actions do to the plan, in their order."""
    author: str
    url: str
    version: int
    status: ProposalStatus
    task_id: str | None
    started_id: str | None
    """The task, or the iteration, that accepting it made."""
    created_at: datetime
