"""What an iteration needs from a person now."""

from typing import NamedTuple

from gatecrew_cli.client.api import Json
from gatecrew_cli.client.work import PASSED, Work, target_of, title_of

_ITERATION = {
    "paused": ("The iteration is paused.", "iteration resume"),
    "abandoned": ("The iteration was abandoned.", "iteration list"),
    "delivered": ("The iteration is delivered.", "clone"),
}
_STAGE = {
    "ready": ("is ready to start", "start"),
    "in_review": ("waits for your review", "show"),
    "failed": ("failed", "start"),
}
_TASK = {
    "in_review": ("waits for your review", "diff"),
    "proposed": ("was proposed by an agent", "task accept"),
    "failed": ("failed", "task retry"),
}


class NextStep(NamedTuple):
    text: str
    command: str
    subject: Json | None = None


def next_steps(work: Work) -> list[NextStep]:
    """Empty while only agents have something to do."""
    stage, status = work.stage(), work.iteration()["status"]
    if status in _ITERATION:
        text, words = _ITERATION[status]
        return [NextStep(text, work.suggest(words))]
    tasks = [] if stage["status"] in PASSED else work.items("/tasks")
    needs = [(stage, _STAGE.get(stage["status"])), *((task, _TASK.get(task_state(task))) for task in tasks)]
    return [
        NextStep(
            f"{title_of(subject)} {need[0]}" + (f": {subject['error']}" if subject["error"] else "."),
            work.suggest(f"{need[1]} {target_of(subject)}"),
            subject,
        )
        for subject, need in needs
        if need
    ]


def task_state(task: Json) -> str:
    return "proposed" if task["proposed"] and task["status"] == "waiting" else str(task["status"])
