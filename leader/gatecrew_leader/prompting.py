"""The leader's prompts, which are the templates in `prompts/`."""

from typing import Any

from gatecrew.jobs.attempt import Attempt
from gatecrew.jobs.work import ChallengeWork, DiagnosisWork, DocumentWork, PlanWork, ReviewWork
from gatecrew.model.messages import Prompt
from gatecrew.templates import opening_from, templates_of

PROMPTS = templates_of("gatecrew_leader", "prompts")


def system_prompt(template: str, attempt: Attempt, **values: Any) -> str:
    return f"{PROMPTS.get_template(template).render(values)}\n{attempt.assignment.instructions}".strip()


def opening(
    template: str, work: DocumentWork | PlanWork | ChallengeWork | ReviewWork | DiagnosisWork, **more: Any
) -> Prompt:
    return opening_from(PROMPTS.get_template(template), work.dossier.images, **dict(work), **more)
