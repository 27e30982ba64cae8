"""Tools that an admin has granted to a role, and the record of their use. See docs/tools.md."""

from typing import Literal

from pydantic import Field

from gatecrew.frozen import Frozen
from gatecrew.model.messages import Json, ToolSpec

UseOutcome = Literal["ok", "failed", "unreachable", "timed_out", "cancelled", "refused"]


class ToolUse(Frozen):
    """The event `tool.called`. It has no arguments and no result, which are in the job's steps."""

    server: str = Field(max_length=200)
    """The MCP server or the plug-in."""
    tool: str = Field(max_length=200)
    outcome: UseOutcome
    seconds: float = 0


class OfferedTool(Frozen):
    server: str
    tool: str
    """As its server names it."""
    spec: ToolSpec


class ToolRequest(Frozen):
    server: str = Field(max_length=200)
    tool: str = Field(max_length=200)
    arguments: Json


class ToolAnswer(Frozen):
    outcome: UseOutcome
    text: str
