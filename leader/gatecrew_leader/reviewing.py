"""The challenger's review of a draft, and the leader's of a revision."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from gatecrew.agent.design import Design
from gatecrew.agent.loop import Agent
from gatecrew.agent.tools import Tool
from gatecrew.jobs.attempt import Attempt
from gatecrew.jobs.outcomes import Finding, Outcome, Reviewed
from gatecrew.jobs.work import ChallengeWork, ReviewWork
from gatecrew_leader.prompting import opening, system_prompt
from gatecrew_leader.text_calls import as_call


def _as_finding(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


class SubmitReview(BaseModel):
    """Hand in the review."""

    verdict: Literal["pass", "concerns"]
    findings: list[Annotated[Finding, BeforeValidator(_as_finding)]] = Field(default_factory=list, max_length=50)


def challenge(attempt: Attempt, work: ChallengeWork, reading: Sequence[Tool[Any]]) -> Outcome:
    submit = Tool("submit_review", SubmitReview, _reviewed)
    agent = Agent(attempt, "review", str(work.stage), as_call(submit), [*reading, submit])
    return agent.run(system_prompt("challenger.md", attempt), opening("challenge.md", work))


def review(attempt: Attempt, work: ReviewWork) -> Outcome:
    submit, design = Tool("submit_review", SubmitReview, _reviewed), Design(work.dossier.documents)
    agent = Agent(attempt, "review", work.task.key, as_call(submit), [submit, *design.tools()])
    return agent.run(system_prompt("reviewer.md", attempt), opening("review.md", work, design=design))


def _reviewed(given: SubmitReview) -> Outcome:
    return Reviewed(verdict=given.verdict, findings=tuple(given.findings))
