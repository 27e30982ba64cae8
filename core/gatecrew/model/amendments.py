"""Changes to a request that a provider's refusal asks for."""

import re

from gatecrew.model.messages import Json

_UNKNOWN = re.compile(
    r"unsupported|not supported|unknown|unrecogni[sz]ed|unexpected|not permitted|not allowed|extra_forbidden", re.I
)
_OTHER_NAME = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_DISPENSABLE = {"stream_options": "stream_options", "include": "encrypted content"}
_HIGHEST_LIMIT = re.compile(r"max_tokens: \d+ (?:>|\\u003e) (\d+)")
_STALE_REASONING = re.compile(r"invalid_encrypted_content|invalid .?signature.? in .?thinking|thought.signature", re.I)


def amendment(body: Json, refusal: str) -> Json:
    """New values for the body's fields, None for those to leave out. Empty if nothing would help."""
    if "max_tokens" in body and (highest := _HIGHEST_LIMIT.search(refusal)):
        return {"max_tokens": int(highest[1])}
    if not _UNKNOWN.search(refusal):
        return {}
    changes: Json = {name: None for name, words in _DISPENSABLE.items() if name in body and words in refusal.lower()}
    for name, other in _OTHER_NAME.items():
        if name in body and name in refusal:
            changes |= {name: None, other: body[name]}
    return changes


def refuses_reasoning(refusal: str) -> bool:
    """Signed reasoning stops being valid when, for one, the key has changed."""
    return bool(_STALE_REASONING.search(refusal))
