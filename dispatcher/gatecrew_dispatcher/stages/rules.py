"""What may happen at a gate. Pure functions."""

from typing import Literal

from gatecrew.errors import Conflict
from gatecrew_dispatcher.stages.models import CODING, StageStatus

Action = Literal["start", "approve", "reject", "edit", "recheck", "reopen"]

PASSED: tuple[StageStatus, ...] = ("approved", "waived")
UNSTARTED: tuple[StageStatus, ...] = ("locked", "ready")
_REMEDIES: dict[StageStatus, str] = {
    "locked": "Approve the stages before it.",
    "ready": "Start it first.",
    "working": "Wait until it is in review.",
    "waiting": "Answer its question.",
    "in_review": "Approve or reject it.",
    "approved": "Go on with the next stage.",
    "waived": "Go on with the next stage.",
    "failed": "Start it again.",
}


def actions_for(number: int, status: StageStatus) -> list[Action]:
    if status in ("ready", "failed"):
        # A person may write a document themselves, but not the record of work that was not done.
        return ["start", "edit"] if number < CODING else ["start"]
    if status == "in_review":
        return ["approve", "reject", "edit"] if number < CODING else ["approve", "reject", "edit", "recheck"]
    return ["reopen"] if status == "approved" and number < CODING else []


def require(action: Action, number: int, status: StageStatus) -> None:
    if action not in actions_for(number, status):
        raise Conflict(f"Cannot {action} stage {number}: it is {status.replace('_', ' ')}.", _REMEDIES[status])


def require_latest(named: int, latest: int, field: str = "version") -> None:
    if named != latest:
        message = f"Version {named} is not the latest; that is {latest}."
        raise Conflict(message, "Read the latest, then try again.", code="outdated_version", field=field)
