"""Calls that need no workspace: a lead weighs a request, or the leader or challenger is consulted."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from gatecrew.agent.design import Design
from gatecrew.agent.loop import Agent
from gatecrew.agent.tools import Tool, ToolError
from gatecrew.jobs.attempt import Attempt
from gatecrew.jobs.outcomes import Outcome, Weighed, Written
from gatecrew.jobs.work import AdviceWork
from gatecrew.templates import opening_from
from gatecrew_leader.prompting import PROMPTS


class Weigh(BaseModel):
    """Refuse the request, or pass it up. You cannot grant it."""

    verdict: Literal["refuse", "pass_up"]
    comment: str = Field(default="", description="Why, in a sentence or two.")


def advise(attempt: Attempt, work: AdviceWork, reading: Sequence[Tool[Any]]) -> Outcome:
    subject, design = f"{work.task.key}/{work.task.role}", Design(work.dossier.documents)
    if work.incoming.kind == "request":
        weigh = Tool("weigh", Weigh, lambda given: Weighed(refused=given.verdict == "refuse", comment=given.comment))
        agent = Agent(attempt, "request", subject, lambda text: Weighed(refused=False, comment=text), [weigh])
    else:
        agent = Agent(attempt, "consult", subject, _answer, [*reading, *design.tools()])
    system = PROMPTS.get_template("advising.md").render(
        role=work.task.role, instructions=attempt.assignment.instructions
    )
    return agent.run(system, opening_from(PROMPTS.get_template("advice.md"), (), **dict(work), design=design))


def _answer(text: str) -> Outcome:
    if not text:
        raise ToolError("Your reply was empty. Reply with your answer.")
    return Written(markdown=text)
