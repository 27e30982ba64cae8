"""The leader's reply in a chat. It can read and propose, and nothing else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from pydantic import BaseModel, ConfigDict, Field

from gatecrew.agent.conversation import Exchange
from gatecrew.agent.loop import Agent
from gatecrew.agent.reading import page_of
from gatecrew.agent.tools import Tool, ToolError
from gatecrew.errors import Conflict, InvalidInput, NotFound
from gatecrew.jobs.attempt import Attempt
from gatecrew.jobs.outcomes import Outcome, Written
from gatecrew.model.messages import Image, Prompt, Reply
from gatecrew.text import clip
from gatecrew_leader.actions import Propose
from gatecrew_leader.plans import NO_NUL
from gatecrew_leader.prompting import PROMPTS, system_prompt

EARLIER_CHARACTERS, SHOWN_FILE_CHARACTERS = 100_000, 16_000


class DraftProject(BaseModel):
    """Offer to start a project. The person can edit it, and nothing happens until they confirm."""

    model_config = ConfigDict(str_strip_whitespace=True, frozen=True)

    name: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")
    brief: str = Field(
        min_length=1,
        max_length=100_000,
        pattern=NO_NUL,
        description="All that was settled here. The team will not see this chat.",
    )


class ReadUpload(BaseModel):
    """Read a file that the person uploaded to this chat; a long one comes in pages."""

    name: str = Field(pattern=NO_NUL)
    start_line: int = Field(default=1, ge=1)


class ReadDocument(BaseModel):
    """Read the latest version of a stage's document."""

    stage: int = Field(ge=0, le=7)
    start_line: int = Field(default=1, ge=1)


class ReadTask(BaseModel):
    """Read a task's description, its error, and the summary and diff of its latest revision."""

    key: str = Field(pattern=NO_NUL)
    start_line: int = Field(default=1, ge=1)


@dataclass(frozen=True)
class File:
    name: str
    uploaded: bool
    text: str | None
    """None if it is missing."""


@dataclass(frozen=True)
class Said:
    text: str
    files: Sequence[str]
    reply: str
    sequel: str
    """What became of the reply, or of what it proposed."""


@dataclass(frozen=True)
class Situation:
    text: str
    files: Sequence[File]
    images: tuple[Image, ...]
    earlier: Sequence[Said]
    project: dict[str, Any] | None
    """The values that `chat.md` shows."""
    reading: Sequence[Tool[Any]]


class Room(Protocol):
    """Each raises a `GatecrewError` that tells the model what is wrong."""

    def upload(self, name: str) -> str: ...
    def document(self, stage: int) -> str: ...
    def task(self, key: str) -> str: ...
    def propose(self, proposed: Propose) -> None: ...
    def draft(self, draft: DraftProject) -> None: ...


def converse(attempt: Attempt, situation: Situation, room: Room) -> Outcome:
    tools = [*situation.reading, _reading("read_upload", ReadUpload, lambda asked: room.upload(asked.name))]
    if situation.project:
        tools += [
            _reading("read_document", ReadDocument, lambda asked: room.document(asked.stage)),
            _reading("read_task", ReadTask, lambda asked: room.task(asked.key)),
            _offering("propose", Propose, room.propose),
        ]
    else:
        tools.append(_offering("draft_project", DraftProject, room.draft))
    system = system_prompt("chatting.md", attempt, in_project=bool(situation.project))
    share = SHOWN_FILE_CHARACTERS // max(1, len(situation.files))
    opening = PROMPTS.get_template("chat.md").render(vars(situation), share=share)
    return Agent(attempt, "chat", "project" if situation.project else "outside", _answer, tools).run(
        system,
        Prompt(content=opening, images=situation.images),
        _exchanges(situation.earlier),
    )


def _exchanges(earlier: Sequence[Said]) -> list[Exchange]:
    """The latest that are worth their cost. The loop drops more of them if the window is smaller."""
    exchanges: list[Exchange] = []
    room = EARLIER_CHARACTERS
    for said in reversed(earlier):
        asked = "\n".join([said.text, *(f"[Attached: {name}]" for name in said.files)])
        answered = f"{clip(said.reply, EARLIER_CHARACTERS // 4)}\n{f'[{said.sequel}]' if said.sequel else ''}".strip()
        if (room := room - len(asked) - len(answered)) < 0:
            break
        exchanges.insert(0, (Prompt(content=asked), Reply(content=answered)))
    return exchanges


def _answer(text: str) -> Outcome:
    if not text:
        raise ToolError("Your reply was empty. Answer the person.")
    return Written(markdown=text)


def _reading(name: str, arguments: type[BaseModel], read: Callable[[Any], str]) -> Tool[Any]:
    return Tool(name, arguments, lambda asked: page_of(_told(read, asked).encode(errors="replace"), asked.start_line))


def _offering(name: str, arguments: type[BaseModel], offer: Callable[[Any], None]) -> Tool[Any]:
    """The card says the rest, so the reply ends without another call to the model."""

    def run(offered: BaseModel) -> Outcome:
        _told(offer, offered)
        return Written(markdown="")

    return Tool(name, arguments, run, concludes=True)


def _told(do: Callable[[Any], Any], arguments: BaseModel) -> Any:
    try:
        return do(arguments)
    except (Conflict, InvalidInput, NotFound) as error:
        raise ToolError(error.message, error.remedy) from None
