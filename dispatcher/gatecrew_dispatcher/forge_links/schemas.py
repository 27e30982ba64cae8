from typing import Annotated, Literal

from pydantic import Field

from gatecrew_dispatcher.forges.news import ForgeName
from gatecrew_dispatcher.web.fields import AS_LINE, Address, Input, Name, Output, Secret

REPOSITORY_PATTERN = r"^\.?\w[\w.-]*(/\.?[\w-][\w.-]*)+$"


class NewLink(Input):
    forge: ForgeName
    token: Annotated[Secret, Field(min_length=1, repr=False)]
    """It must be allowed to push, to open pull requests and to post commit statuses."""
    api_url: Address | None = None
    """Default: the forge's usual one, on the host that the project follows."""
    repository: Annotated[str, Field(max_length=300, pattern=REPOSITORY_PATTERN), AS_LINE] | None = None
    """As `owner/name`. Default: from the address that the project follows."""


class LinkView(Output):
    forge: ForgeName
    api_url: str
    repository: str


class PolicyChange(Input):
    issue_label: Name | None = None
    ci_gate: Literal[5, 6, 7] | None = None
    """Null lifts the requirement; leave it out to keep it."""
    ci_names: Annotated[list[Name], Field(max_length=100)] | None = None
    fix_rounds: Annotated[int, Field(ge=0, le=20)] | None = None


class ForgeView(Output):
    link: LinkView | None
    issue_label: str
    """An issue that is given this label becomes a proposed iteration."""
    ci_gate: int | None
    """From this stage on, a gate is passed only on a commit that outside CI has passed."""
    ci_names: list[str]
    """The results that must have passed. If none is named: at least one, and all that were reported."""
    fix_rounds: int
    """How many fixes for red CI are accepted for one iteration before one must be reworded. 0 proposes none."""
