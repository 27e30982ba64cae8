"""Tries a model on what the team will ask of it: a streamed reply, and a tool call."""

import time
from threading import Event

from gatecrew.errors import GatecrewError
from gatecrew.frozen import Frozen
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.messages import Listener, Prompt, Request, ToolSpec, Usage

TRIAL_SECONDS = 60
_TOOL = ToolSpec(
    name="report",
    description="Report a word.",
    parameters={"type": "object", "properties": {"word": {"type": "string"}}, "required": ["word"]},
)


class Trial(Frozen):
    answers: bool
    streams: bool = False
    calls_tools: bool = False
    reports_usage: bool = False
    seconds: float
    problems: tuple[str, ...]
    """What will not work with this model."""


def try_model(endpoint: Endpoint) -> Trial:
    from gatecrew.model.chat_client import ChatModel  # Slow to import.

    model = ChatModel(endpoint.model_copy(update={"timeout_seconds": min(endpoint.timeout_seconds, TRIAL_SECONDS)}))
    began, pieces, used = time.monotonic(), list[str](), list[Usage]()
    listener = Listener(Event(), began + 2 * TRIAL_SECONDS, pieces.append, pieces.append, used.append)

    def ask(prompt: str, *tools: ToolSpec) -> Request:
        return Request("test", "connection", "Be brief.", [Prompt(content=prompt)], tools)

    try:
        model.complete(ask("Count from one to twelve in words."), listener)
    except GatecrewError as error:
        return Trial(answers=False, seconds=time.monotonic() - began, problems=(str(error),))
    streams, counted, refusal = len(pieces) > 1, any(usage.input_tokens for usage in used), ""
    try:
        calls = model.complete(ask("Call the tool `report` with the word 'ready'.", _TOOL), listener).calls
    except GatecrewError as error:
        calls, refusal = (), f" {error}"
    calls_tools = any(call.name == _TOOL.name for call in calls)
    problems = {
        f"It did not call a tool, so it can write documents but cannot do tasks.{refusal}": calls_tools,
        "Its reply came in one piece, so text will not appear as it is written.": streams,
        "It reports no token counts, so usage and cost will be missing.": counted,
    }
    return Trial(
        answers=True,
        streams=streams,
        calls_tools=calls_tools,
        reports_usage=counted,
        seconds=time.monotonic() - began,
        problems=tuple(problem for problem, fine in problems.items() if not fine),
    )
