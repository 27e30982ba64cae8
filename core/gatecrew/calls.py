"""One role calling on another in the org chart. See docs/teams.md."""

from typing import Annotated, Literal

from pydantic import Field

from gatecrew.frozen import Frozen
from gatecrew.isolation import HOST_RULE, Tier

CallKind = Literal["consult", "delegate", "request"]
Host = Annotated[str, Field(max_length=260, pattern=HOST_RULE)]
CALLS_AT_ONCE, CALL_CHARACTERS = 8, 20_000


class Powers(Frozen):
    """What a role asks for beyond its own."""

    tier: Tier | None = None
    hosts: tuple[Host, ...] = Field(default=(), max_length=200)
    tool: str = Field(default="", max_length=200)

    def __str__(self) -> str:
        named = {
            f"tier {self.tier}": self.tier,
            f"access to {', '.join(self.hosts)}": self.hosts,
            f"the tool {self.tool!r}": self.tool,
        }
        return " and ".join(words for words, value in named.items() if value)


class RoleCall(Frozen):
    kind: CallKind
    role: str = Field(default="", max_length=200)
    """Empty for a request, which goes to the caller's lead."""
    text: str = Field(max_length=CALL_CHARACTERS)
    wanted: Powers | None = None
    call: int = Field(default=0, ge=0)
    """Which of the step's tool calls gets the reply as its result."""


class Colleague(Frozen):
    name: str
    purpose: str
    relation: Literal["lead", "sibling", "member"]
    takes_tasks: bool


class Incoming(Frozen):
    """What a called role is asked."""

    kind: CallKind
    caller: str
    text: str
    wanted: str = ""
    earlier: tuple[str, ...] = ()
    """Why earlier tries failed, or what the leads below said of a request."""
