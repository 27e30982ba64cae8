"""Reads a reply that should have been a tool call."""

from collections.abc import Callable
from typing import Any

from gatecrew.agent.tools import Tool, ToolError
from gatecrew.jobs.outcomes import Outcome


def as_call(tool: Tool[Any]) -> Callable[[str], Outcome]:
    """Weaker models write the arguments into their text. One JSON object is unambiguous, so it is read."""

    def read(text: str) -> Outcome:
        if "{" not in text:
            raise ToolError(f"Answer by calling {tool.name}.")
        outcome = tool.call(text[text.index("{") : text.rfind("}") + 1])
        assert not isinstance(outcome, str)
        return outcome

    return read
