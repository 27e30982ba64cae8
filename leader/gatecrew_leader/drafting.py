"""How the leader writes a stage's document, or its plan."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import Field

from gatecrew.agent.loop import ASK_USER, Agent
from gatecrew.agent.tools import Tool, ToolError
from gatecrew.jobs.attempt import Attempt
from gatecrew.jobs.outcomes import Outcome, Written
from gatecrew.jobs.work import DocumentWork, PlanWork
from gatecrew_leader.follow_ups import with_follow_ups
from gatecrew_leader.phrases import language_of, phrases
from gatecrew_leader.plans import Plan, problems_of, with_plan
from gatecrew_leader.prompting import opening, system_prompt
from gatecrew_leader.text_calls import as_call

_WRAPPED = re.compile(r"\A```(?:markdown|md)[ \t]*\n(.*)\n```\Z", re.DOTALL)
_COMMANDS = ("setup_command", "check_command")


class SubmitPlan(Plan):
    """Hand in the task breakdown."""

    overview: str = Field(default="", max_length=20_000, description="Markdown for the reviewer, under a heading.")


def write_document(attempt: Attempt, work: DocumentWork, reading: Sequence[Tool[Any]]) -> Outcome:
    agent = Agent(attempt, "document", str(work.stage), _draft, [*reading, ASK_USER])
    return agent.run(system_prompt("system.md", attempt), opening("document.md", work))


def write_plan(attempt: Attempt, work: PlanWork, reading: Sequence[Tool[Any]]) -> Outcome:
    hidden = (_COMMANDS if work.environment.checks else ()) + (() if work.requirements else ("requirements",))
    submit = Tool("submit_plan", SubmitPlan, lambda plan: _planned(plan, work), hidden=hidden)
    agent = Agent(attempt, "plan", "4", as_call(submit), [*reading, ASK_USER, submit])
    return agent.run(system_prompt("system.md", attempt), opening("plan.md", work))


def _draft(text: str) -> Outcome:
    if not text:
        raise ToolError("Your reply was empty. Reply with the document.")
    return Written(markdown=_WRAPPED.sub(r"\1", text))


def _planned(submitted: SubmitPlan, work: PlanWork) -> Outcome:
    # Commands that a person gave are not the model's to replace.
    commands = {} if work.environment.checks else submitted.model_dump(include=set(_COMMANDS))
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
