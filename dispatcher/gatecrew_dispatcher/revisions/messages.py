"""Commit messages: a conventional subject, the agent's summary, and trailers that only the system writes."""

import re
from collections.abc import Sequence

from gatecrew.text import clip, one_line

_CONVENTIONAL = re.compile(r"(feat|fix|test|docs|refactor|perf|build|ci|chore|style|revert)(\([^()]{1,40}\))?!?: \S")
_TYPES = {"tester": "test", "devops": "build"}
# Lines that git or a reader would take for a trailer, or for the end of the message.
_SPECIAL_LINE = re.compile(r"^(?=#|---|(?:task|requirements|model|[\w-]+-by)\s*:)", re.MULTILINE | re.IGNORECASE)


def subject_for(offered: str, *, key: str, title: str, role: str) -> str:
    if _CONVENTIONAL.match(offered := one_line(offered, 100)):
        return offered
    lowered = title[0].lower() + title[1:] if title[1:2].islower() else title
    return one_line(f"{'fix' if key.startswith('FIX') else _TYPES.get(role, 'feat')}: {lowered}", 72)


def commit_message(
    *,
    subject: str,
    summary: str,
    key: str,
    requirements: Sequence[str],
    model: str,
    author: str | None,
    approver: str | None = None,
) -> str:
    body = _SPECIAL_LINE.sub("  ", re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", clip(summary, 4000)).strip())
    trailers = {
        "Task": key,
        "Requirements": ", ".join(requirements),
        "Model": model,
        "Written-by": author,
        "Approved-by": approver,
    }
    block = "".join(f"{name}: {one_line(value, 2000)}\n" for name, value in trailers.items() if value)
    return "\n\n".join(filter(None, [subject, body, block]))
