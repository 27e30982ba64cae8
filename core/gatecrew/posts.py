"""A post is a call of one tool. The dispatcher reads it from the saved step, so like the step it counts once."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from gatecrew.agent.tools import Tool, ToolError
from gatecrew.jobs.assignment import Step

PostKind = Literal["finding", "decision", "blocker"]
POST_CHARACTERS, POSTS_PER_JOB = 1000, 10
_TOOL = "post"


class PostToTeam(BaseModel):
    """Tell other tasks' agents something they need, in a sentence or two that name the files. Not for progress.
    A blocker is what the plan must change for; the leader looks into it."""

    kind: PostKind
    text: str = Field(max_length=POST_CHARACTERS, pattern=r"\S")


def posts_in(step: Step) -> Iterator[PostToTeam]:
    for call, result in zip(step.reply.calls, step.results, strict=False):
        if call.name == _TOOL and not result.failed:
            yield PostToTeam.model_validate_json(call.arguments)


def post_tool(earlier: Sequence[Step]) -> Tool[PostToTeam]:
    made = [post for step in earlier for post in posts_in(step)]

    def post(new: PostToTeam) -> str:
        if len(made) >= POSTS_PER_JOB:
            raise ToolError(f"You have made your {POSTS_PER_JOB} posts.", "Put the rest in your summary.")
        made.append(new)
        return "Posted."

    return Tool(_TOOL, PostToTeam, post)
