"""What an iteration needs from a person now."""

from typing import NamedTuple

from gatecrew.text import one_line
from gatecrew_cli.client.api import Json
from gatecrew_cli.client.linking import has_own_repository
from gatecrew_cli.client.work import CODING, PASSED, Work, target_of, title_of

_ITERATION = {
    "paused": ("The iteration is paused.", "iteration resume"),
    "abandoned": ("The iteration was abandoned.", "iteration list"),
    "merged": ("The iteration's pull request was merged, which ended it.", "iteration new"),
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
    "taken": ("waits for a person's change", "task hand-in"),
}
_RED_BASE = (
    ("Have them repaired first:", "task repair"),
    ("Or excuse the failing tests, on record:", "project quarantine"),
    ("Or correct the checks:", "project checks"),
)


class NextStep(NamedTuple):
    text: str
    command: str
    subject: Json | None = None


def next_steps(work: Work) -> list[NextStep]:
    """Empty while only agents have something to do."""
    stage, status = work.stage(), work.iteration()["status"]
    questions = [
        NextStep(f"A question waits: {one_line(card['question'], 120)}", work.suggest("answer"))
        for card in work.items("/questions", status="open")
    ]
    if status in _ITERATION and not questions:
        text, words = _ITERATION[status]
        return [NextStep(text, work.suggest("fetch" if words == "clone" and has_own_repository(work) else words))]
    if work.red_base(stage):
        cause = "The checks fail on the branch as it is, which is no agent's doing."
        first = NextStep(cause, work.suggest(f"show {stage['number']}"), stage)
        return [first, *(NextStep(text, work.suggest(words)) for text, words in _RED_BASE)]
    tasks = [] if stage["status"] in PASSED else work.items("/tasks")
    needs = [(stage, _STAGE.get(stage["status"])), *((task, _need_of(task)) for task in tasks)]
    return (
        questions
        + _reached_budgets(work)
        + [
            NextStep(
                f"{title_of(subject)} {need[0]}" + (f": {subject['error']}" if subject["error"] else "."),
                work.suggest(f"{need[1]} {target_of(subject)}"),
                subject,
            )
            for subject, need in needs
            if need
        ]
    )


def outside_steps(work: Work) -> list[NextStep]:
    """What proposals, the forge and CI add. The team can work on meanwhile, so none of it ends a `watch`."""
    steps = []
    for item in work.api.items("/inbox"):
        if item["project_id"] != work.project["id"] or item["iteration_id"] not in (None, work.iteration_id):
            continue
        if item["kind"] == "proposal":
            text = f"Proposed: {one_line(item['title'], 80)}"
            steps.append(NextStep(text, f"gatecrew proposal show {item['proposal_id']}"))
        elif item["kind"] == "lessons":
            steps.append(NextStep("The leader proposes lessons.", "gatecrew lesson list"))
        elif item["kind"] == "pull_failed":
            steps.append(NextStep(f"The pull request was not sent: {item['error']}", work.suggest("pull-request")))
        elif item["kind"] == "sync_failed":
            steps.append(NextStep(f"The merge was not brought in: {item['error']}", "gatecrew project sync"))
    stage = work.stage()
    if stage["number"] >= CODING and stage["status"] == "in_review" and work.iteration()["status"] == "open":
        ci = work.outside_ci()
        if ci["gate"] and stage["number"] >= ci["gate"] and ci["obstacle"]:
            text = f"Outside CI holds the gate ({ci['obstacle']})."
            steps.append(NextStep(text, work.suggest("pull-request --status")))
    return steps


def task_state(task: Json) -> str:
    if task["status"] == "waiting" and (task["proposed"] or task["assignee"]):
        return "proposed" if task["proposed"] else "taken"
    return "rebasing" if task["rebasing"] else str(task["status"])


def _reached_budgets(work: Work) -> list[NextStep]:
    return [
        NextStep(f"{item['title']}.", work.suggest("budget list"))
        for item in work.api.items("/inbox")
        if (item["kind"], item["iteration_id"]) == ("budget_reached", work.iteration_id)
    ]


def _need_of(task: Json) -> tuple[str, str] | None:
    if task["assignee"] and task["status"] == "failed":
        return "was refused", "task hand-in"
    if task["diagnosis_id"] and task["status"] == "failed":
        return "failed", "show"  # The diagnosis may well advise against a retry.
    return _TASK.get(task_state(task))
