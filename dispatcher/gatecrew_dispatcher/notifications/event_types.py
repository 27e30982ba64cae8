"""The events that a hook can ask for. Those of channels are not among them, or two hooks could feed each other."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

_OFFERED = {
    "iteration": "opened paused resumed rebased rolled_back delivered merged abandoned",
    "stage": "ready working waiting in_review approved rejected reopened waived failed",
    "question": "asked answered cancelled",
    "requirement": "changed waived",
    "document": "created",
    "task": "created ready running waiting in_review approved changes_requested conflicted outdated merged failed "
    "cancelled",
    "checks": "passed failed error",
    "release": "published",
    "budget": "reached",
    "pull": "opened sent merged closed reopened failed",
    "ci": "pending passed failed cancelled skipped",
    "proposal": "opened revised accepted dismissed withdrawn",
}
EVENT_TYPES = tuple(f"{subject}.{what}" for subject, whats in _OFFERED.items() for what in whats.split())
CHOICES = ("*", *(f"{subject}.*" for subject in _OFFERED), *EVENT_TYPES)


def matching(choices: Sequence[str]) -> list[str]:
    return [type for type in EVENT_TYPES if any(fnmatchcase(type, choice) for choice in choices)]
