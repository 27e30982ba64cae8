from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from gatecrew_dispatcher.decisions.models import Remark, Verdict
from gatecrew_dispatcher.web.fields import AS_TYPED, Comment, Input, Output


class NewRemark(Input):
    text: Annotated[str, Field(min_length=1, max_length=20_000), AS_TYPED]
    quote: Comment = ""
    """The passage or line that it is about."""
    path: str = Field(default="", max_length=4096)
    line: int = Field(default=0, ge=0, le=10**9)
    side: Literal["old", "new"] = "new"


class DecisionView(Output):
    id: str
    stage_id: str
    task_id: str | None
    version: int | None
    commit: str | None
    username: str
    verdict: Verdict
    comment: str
    remarks: list[Remark]
    waived: list[str]
    """The requirements that were unproven when stage 6 was approved."""
    superseded: bool
    """A rollback, a reopened document or an import set it aside."""
    created_at: datetime
