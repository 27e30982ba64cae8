"""A briefing, or the lessons of an iteration. Each is one call without tools, and any reply will do."""

from gatecrew.agent.loop import Agent
from gatecrew.jobs.attempt import Attempt
from gatecrew.jobs.outcomes import Outcome, Written
from gatecrew.jobs.work import ReflectionWork
from gatecrew.templates import opening_from
from gatecrew_leader.prompting import PROMPTS


def reflect(attempt: Attempt, work: ReflectionWork) -> Outcome:
    agent = Agent(attempt, work.kind, work.subject, lambda text: Written(markdown=text))
    system = PROMPTS.get_template("reflecting.md").render()
    return agent.run(system, opening_from(PROMPTS.get_template(f"{work.kind}.md"), (), **dict(work)))
