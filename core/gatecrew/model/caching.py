"""Where the four `cache_control` marks go: after the system prompt, the shared opening, and the last two turns."""

from itertools import pairwise

from gatecrew.model.messages import Json, Prompt


def marked(block: Json) -> Json:
    return {**block, "cache_control": {"type": "ephemeral"}}


def text_blocks(prompt: Prompt) -> list[Json]:
    shared, own = prompt.content[: prompt.shared_length], prompt.content[prompt.shared_length :]
    if shared.strip() and own.strip():
        return [marked({"type": "text", "text": shared}), {"type": "text", "text": own}]
    return [{"type": "text", "text": prompt.content}]


def mark_turns(messages: list[Json]) -> None:
    """The previous request's end is marked again, since a mark finds an entry no more than 20 blocks before it."""
    ends = [message for message, following in pairwise(messages) if following["role"] == "assistant"]
    for message in [*ends[-1:], messages[-1]]:
        message["content"][-1] = marked(message["content"][-1])
