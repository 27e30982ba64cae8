"""Replays model-written replies for the demo. Only a project made as the demo is ever given this model."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import Field

from gatecrew.frozen import Frozen
from gatecrew.model.faults import ModelFault
from gatecrew.model.messages import Listener, Reply, Request, ToolCall

RECORDING_NAME = "recording (replayed, not a live model)"
_PIECE, _SECONDS_PER_PIECE = 120, 0.01


class RecordedCall(Frozen):
    name: str
    arguments: dict[str, Any] = Field(default_factory=dict)


class RecordedReply(Frozen):
    text: str = ""
    calls: tuple[RecordedCall, ...] = ()


class Recording(Frozen):
    name: str
    brief: str
    replies: dict[str, tuple[RecordedReply, ...]]
    """The turns of each conversation, by `purpose/subject`."""


@cache
def demo_recording() -> Recording:
    return Recording.model_validate_json(files("gatecrew.model").joinpath("demo_recording.json").read_bytes())


class RecordedModel:
    def complete(self, request: Request, listener: Listener) -> Reply:
        turns = demo_recording().replies.get(f"{request.purpose}/{request.subject}", ())
        turn = sum(isinstance(message, Reply) for message in request.messages)
        if turn >= len(turns):
            raise ModelFault(
                "The demo replays a recording, which has no reply for this.",
                "Set up a model and start a project of your own.",
                code="not_recorded",
            )
        recorded = turns[turn]
        for start in range(0, len(recorded.text), _PIECE):
            listener.on_text(recorded.text[start : start + _PIECE])
            listener.stop.wait(_SECONDS_PER_PIECE)
        calls = tuple(
            ToolCall(id=f"call_{turn}_{number}", name=call.name, arguments=json.dumps(call.arguments))
            for number, call in enumerate(recorded.calls)
        )
        return Reply(content=recorded.text, calls=calls)
