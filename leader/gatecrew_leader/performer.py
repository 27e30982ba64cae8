"""The jobs of the leader and the challenger."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from gatecrew.agent.design import Design
from gatecrew.agent.loop import ASK_USER, Agent
from gatecrew.agent.reading import reading_tools
from gatecrew.agent.tools import Tool, ToolError
from gatecrew.jobs.attempt import Attempt
from gatecrew.jobs.outcomes import Finding, Outcome, Reviewed, Written
from gatecrew.jobs.work import (
    AdviceWork,
    ChallengeWork,
    DiagnosisWork,
    DocumentWork,
    PlanWork,
    ReflectionWork,
    ReviewWork,
)
from gatecrew.model.messages import Prompt
from gatecrew.templates import opening_from, templates_of
from gatecrew_leader.advising import advise
from gatecrew_leader.diagnosis import LeadersDesk, in_words, propose_tool
from gatecrew_leader.follow_ups import with_follow_ups
from gatecrew_leader.phrases import language_of, phrases
from gatecrew_leader.plans import Plan, problems_of, with_plan
from gatecrew_leader.reflection import reflect

_PROMPTS = templates_of("gatecrew_leader", "prompts")
_WRAPPED = re.compile(r"\A```(?:markdown|md)[ \t]*\n(.*)\n```\Z", re.DOTALL)


class SubmitPlan(Plan):
    """Hand in the task breakdown."""

    overview: str = Field(default="", max_length=20_000, description="Markdown for the reviewer, under a heading.")


def _as_finding(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


class SubmitReview(BaseModel):
    """Hand in the review."""

    verdict: Literal["pass", "concerns"]
    findings: list[Annotated[Finding, BeforeValidator(_as_finding)]] = Field(default_factory=list, max_length=50)


def perform(objects: LeadersDesk, attempt: Attempt) -> Outcome:
    work = attempt.assignment.work
    if isinstance(work, ReflectionWork):
        return reflect(attempt, work)
    tree = (
        work.dossier.tree
        if isinstance(work, DocumentWork | PlanWork | ChallengeWork | DiagnosisWork | AdviceWork)
        else ""
    )
    reading = reading_tools(objects.fetch(attempt.assignment, [tree]), tree) if tree else []
    if isinstance(work, AdviceWork):
        return advise(attempt, work, reading)
    if isinstance(work, DocumentWork):
        agent = Agent(attempt, "document", str(work.stage), _draft, [*reading, ASK_USER])
        return agent.run(_system("system.md", attempt), _opening("document.md", work))
    if isinstance(work, PlanWork):
        submit = Tool("submit_plan", SubmitPlan, lambda plan: _planned(plan, work))
        agent = Agent(attempt, "plan", "4", _as_call(submit), [*reading, ASK_USER, submit])
        return agent.run(_system("system.md", attempt), _opening("plan.md", work))
    if isinstance(work, DiagnosisWork):
        tools = [*reading, propose_tool(objects, attempt.assignment, work)]
        subject = work.troubles[0].key if work.troubles else ""  # A person may just have dealt with them.
        agent = Agent(attempt, "diagnosis", subject, in_words, tools)
        return agent.run(_system("diagnostician.md", attempt), _opening("diagnosis.md", work))
    review = Tool("submit_review", SubmitReview, _reviewed)
    if isinstance(work, ChallengeWork):
        agent = Agent(attempt, "review", str(work.stage), _as_call(review), [*reading, review])
        return agent.run(_system("challenger.md", attempt), _opening("challenge.md", work))
    assert isinstance(work, ReviewWork)
    design = Design(work.dossier.documents)
    agent = Agent(attempt, "review", work.task.key, _as_call(review), [review, *design.tools()])
    return agent.run(_system("reviewer.md", attempt), _opening("review.md", work, design=design))


def _opening(
    template: str, work: DocumentWork | PlanWork | ChallengeWork | ReviewWork | DiagnosisWork, **more: Any
) -> Prompt:
    return opening_from(_PROMPTS.get_template(template), work.dossier.images, **dict(work), **more)


def _system(template: str, attempt: Attempt) -> str:
    return f"{_PROMPTS.get_template(template).render()}\n{attempt.assignment.instructions}".strip()


def _draft(text: str) -> Outcome:
    if not text:
        raise ToolError("Your reply was empty. Reply with the document.")
    return Written(markdown=_WRAPPED.sub(r"\1", text))


def _planned(submitted: SubmitPlan, work: PlanWork) -> Outcome:
    # Commands that a person gave are not the model's to replace.
    commands = {} if work.environment.checks else submitted.model_dump(include={"setup_command", "check_command"})
    so_far, language = work.following_up, language_of(work.dossier.brief)
    plan = Plan(tasks=with_follow_ups(submitted.tasks, so_far, language) if so_far else submitted.tasks, **commands)
    existing = [task.key for task in so_far.tasks] if so_far else []
    problems = problems_of(plan, roles=work.roles, requirements=work.requirements, existing=existing)
    if not (work.environment.checks or plan.check_command):
        problems.append("The project has no check yet, so `check_command` is needed.")
    if problems:
        raise ToolError(f"The plan was refused. {' '.join(problems)}", "Submit the whole plan again.")
    title = phrases(language)["plan_title"]
    overview = submitted.overview if submitted.overview.startswith("#") else f"# {title}\n\n{submitted.overview}"
    return Written(markdown=with_plan(overview, plan))


def _reviewed(review: SubmitReview) -> Outcome:
    return Reviewed(verdict=review.verdict, findings=tuple(review.findings))


def _as_call(tool: Tool[Any]) -> Callable[[str], Outcome]:
    """Weaker models write the arguments into their text. One JSON object is unambiguous, so it is read."""

    def read(text: str) -> Outcome:
        if "{" not in text:
            raise ToolError(f"Answer by calling {tool.name}.")
        outcome = tool.call(text[text.index("{") : text.rfind("}") + 1])
        assert not isinstance(outcome, str)
        return outcome

    return read
