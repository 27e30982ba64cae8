"""Every way in which an attempt can end."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gatecrew.calls import CALLS_AT_ONCE, RoleCall
from gatecrew.cards import MAX_CARDS, Card
from gatecrew.check_reports import CheckReport
from gatecrew.frozen import Frozen, ObjectId


class Failed(Frozen):
    kind: Literal["failed"] = "failed"
    error: str
    too_weak: bool = False
    """The model kept getting it wrong, so a stronger one might do it."""
    unfit: bool = False
    """What was handed in conflicts or fails the checks, which an agent could mend."""


class Suspended(Frozen):
    """The job goes back to its queue and keeps its steps."""

    kind: Literal["suspended"] = "suspended"
    reason: str = ""
    seconds: float = 0


class Asked(Frozen):
    """The job waits for a person, in no slot, and then goes on from this step."""

    kind: Literal["asked"] = "asked"
    cards: tuple[Card, ...] = Field(min_length=1, max_length=2 * MAX_CARDS)


class Called(Frozen):
    """The job waits for other roles, in the same way."""

    kind: Literal["called"] = "called"
    calls: tuple[RoleCall, ...] = Field(min_length=1, max_length=CALLS_AT_ONCE)


class Weighed(Frozen):
    """A lead's word on a request. It has no way to say yes."""

    kind: Literal["weighed"] = "weighed"
    refused: bool
    comment: str = ""


class Written(Frozen):
    kind: Literal["written"] = "written"
    markdown: str


class Finding(Frozen):
    text: str
    path: str = ""
    line: int = 0


class Reviewed(Frozen):
    kind: Literal["reviewed"] = "reviewed"
    verdict: Literal["pass", "concerns"]
    findings: tuple[Finding, ...] = ()


class Diagnosed(Frozen):
    kind: Literal["diagnosed"] = "diagnosed"
    text: str
    title: str = ""
    actions: tuple[dict[str, Any], ...] = ()
    """In the leader's own shape."""


class Revised(Frozen):
    kind: Literal["revised"] = "revised"
    tree: ObjectId
    summary: str
    subject: str = ""
    report: CheckReport


class DefectFound(Frozen):
    kind: Literal["defect"] = "defect"
    title: str
    description: str
    role: str
    requirements: tuple[str, ...] = ()


class Checked(Frozen):
    kind: Literal["checked"] = "checked"
    report: CheckReport


Outcome = Annotated[
    Failed | Suspended | Asked | Called | Weighed | Written | Reviewed | Diagnosed | Revised | DefectFound | Checked,
    Field(discriminator="kind"),
]
