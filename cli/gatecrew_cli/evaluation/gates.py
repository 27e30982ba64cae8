"""Stands in for the person at each gate, who approves everything and helps with nothing."""

import time

from gatecrew.text import one_line
from gatecrew_cli.client.api import Json, Refused
from gatecrew_cli.client.next_steps import next_steps
from gatecrew_cli.client.work import Work, is_task, path_of, title_of

_PAUSE_SECONDS = 0.25


def pass_gates(work: Work, seconds: float) -> str | None:
    """Why the work was not delivered; None once it is."""
    deadline = time.monotonic() + seconds
    while work.iteration()["status"] != "delivered":
        if time.monotonic() > deadline:
            stage = work.stage()
            notes = [each["note"] for each in (stage, *work.items("/tasks")) if each["note"]]
            return " ".join([f"{title_of(stage)} was unfinished after {seconds:g} seconds.", *notes[:1]])
        if reached := _budget_reached(work):
            return reached
        for card in work.items("/questions", status="open"):
            if card["red_line"]:
                return f"It crossed a red line. {one_line(card['question'], 400)}"
            work.api.post(f"/questions/{card['id']}/skip")
        for step in next_steps(work):
            if step.command == work.suggest("answer"):
                break  # Asked just now.
            try:
                if not (step.subject and _let_through(work, step.subject)):
                    return _budget_reached(work) or one_line(step.text, 500)
            except Refused as refusal:
                if step.subject and _standing(work.api.get(path_of(step.subject))) == _standing(step.subject):
                    return f"{title_of(step.subject)} was refused at its gate: {refusal.message}"
        time.sleep(_PAUSE_SECONDS)
    return None


def _budget_reached(work: Work) -> str | None:
    for item in work.api.items("/inbox"):
        if item["iteration_id"] == work.iteration_id and item["held_by"]:
            scope = item["held_by"]
            tokens = "--max-tokens" if scope == "iteration" else f"GATECREW_{scope.upper()}_BUDGET_TOKENS"
            return f"It reached the {scope} budget, set by {tokens} and GATECREW_{scope.upper()}_BUDGET_COST."
    return None


def _let_through(work: Work, subject: Json) -> bool:
    api, path = work.api, path_of(subject)
    if subject["status"] == "ready":
        api.post(f"{path}/start")
    elif subject["status"] == "in_review" and is_task(subject):
        api.post(f"{path}/review", verdict="approve", commit=subject["commit"])
    elif subject["status"] == "in_review":
        api.post(f"{path}/approve", version=subject["version"], start_next=True)
    elif "accept" in subject["actions"]:
        api.post(f"{path}/accept")
    else:
        return False
    return True


def _standing(subject: Json) -> list[object]:
    """A refusal means nothing if this has changed meanwhile, as it does in a rebase."""
    return [subject.get(name) for name in ("status", "commit", "version")]
