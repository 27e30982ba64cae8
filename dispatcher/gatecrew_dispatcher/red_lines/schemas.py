from typing import Annotated

from pathspec import GitIgnoreSpec
from pydantic import AfterValidator, Field

from gatecrew.red_lines import RedLines
from gatecrew_dispatcher.web.fields import Input, Name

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

    def applied_to(self, lines: RedLines) -> RedLines:
        changed = lines.model_dump() | self.model_dump(exclude_unset=True)
        return RedLines.model_validate(changed | {"protected": changed["protected"] or ()})
