"""Keeps a reply's reasoning blocks in their places between its text and its calls.

Text and calls are stored once, in the reply, where compaction may shorten them. The layout holds stubs for them.
"""

from collections.abc import Iterator

from gatecrew.model.messages import Json, Reply, ToolCall

LAYOUT = "layout"


def text_stub(length: int, **kept: object) -> Json:
    return {"length": length, "kept": kept}


def call_stub(call_id: str, **kept: object) -> Json:
    return {"call": call_id, "kept": kept}


def reasoning_entry(block: Json) -> Json:
    return {"kept": block}


def in_order(reply: Reply) -> Iterator[tuple[str | ToolCall | None, Json]]:
    """Each text, call or reasoning block (None), with the provider's own fields for it."""
    text, calls = reply.content, {call.id: call for call in reply.calls}
    # Reasoning that nothing follows is refused, and a truncated reply's last block has no signature.
    usable = (reply.text or calls) and not reply.truncated
    for entry in reply.extra.get(LAYOUT, ()) if usable else ():
        if "length" in entry:
            piece, text = text[: entry["length"]], text[entry["length"] :]
            if piece.strip():
                yield piece, entry["kept"]
        elif "call" not in entry:
            yield None, entry["kept"]
        elif entry["call"] in calls:
            yield calls.pop(entry["call"]), entry["kept"]
    if text.strip() or not (reply.content.strip() or reply.calls):
        yield text if text.strip() else "(empty)", {}
    for call in calls.values():
        yield call, {}
