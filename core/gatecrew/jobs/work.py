"""What each kind of job is told about its work."""

from typing import Annotated, Literal

from pydantic import Field

from gatecrew.calls import Colleague, Incoming
from gatecrew.environment import Check, Environment
from gatecrew.frozen import Frozen
from gatecrew.model.messages import Image
from gatecrew.skills import Skills

HOUSE_RULES = "AGENTS.md"


class Attachment(Frozen):
    name: str
    text: str


class Requirement(Frozen):
    key: str
    text: str


class Answered(Frozen):
    question: str
    answer: str


class Dossier(Frozen):
    """What is known and agreed about the iteration."""

    project: str
    brief: str
    attachments: tuple[Attachment, ...] = ()
    images: tuple[Image, ...] = ()
    documents: dict[int, str] = Field(default_factory=dict)
    """The approved documents, by stage number."""
    earlier_documents: dict[int, str] = Field(default_factory=dict)
    """The requirements and architecture of the latest deliveries."""
    answers: tuple[Answered, ...] = ()
    """What people told the leader, and earlier jobs of the same task."""
    posts: tuple[str, ...] = ()
    lessons: tuple[str, ...] = ()
    """Of both, those that concern this job."""
    house_rules: str = ""
    """The repository's AGENTS.md."""
    skills: tuple[str, ...] = ()
    """For the leader: a line on each of the repository's skills."""
    files: str = ""
    """The folders and the ranked symbols of the iteration's base; empty when it is."""
    changed: str = ""
    """The files that the iteration has added or changed so far."""
    programs: tuple[str, ...] = ()
    """The toolchains that the workers have."""
    tree: str = ""
    """What the leader may read and search."""


class Rejection(Frozen):
    markdown: str
    comments: tuple[str, ...]
    """Every comment on this stage so far, the newest last."""
    reopened: bool = False
    """The newest came after the document had been approved."""


class Revising(Frozen):
    """A stage that was done before an earlier document was reopened."""

    markdown: str
    changes: dict[int, str]
    """How those documents have changed, as diffs by stage number."""


class RequirementChange(Frozen):
    key: str
    before: str
    after: str
    """One of the two is empty for a requirement that was added or removed."""
    tasks: tuple[str, ...]
    role: str
    begun: bool
    """Work was done to the old wording."""

    @property
    def kind(self) -> Literal["added", "changed", "removed"]:
        return "removed" if not self.after else "changed" if self.before else "added"


class ExistingTask(Frozen):
    key: str
    title: str
    status: str


class FollowingUp(Frozen):
    tasks: tuple[ExistingTask, ...]
    changes: tuple[RequirementChange, ...]
    """Each needs a new task."""


class DocumentWork(Frozen):
    kind: Literal["document"] = "document"
    stage: int
    dossier: Dossier
    rejection: Rejection | None = None
    challenge: Rejection | None = None
    revising: Revising | None = None
    first_requirement: int = 1
    facts: str = ""
    """For stages 5 to 7: what the system recorded."""


class PlanWork(Frozen):
    kind: Literal["plan"] = "plan"
    dossier: Dossier
    rejection: Rejection | None = None
    challenge: Rejection | None = None
    revising: Revising | None = None
    following_up: FollowingUp | None = None
    requirements: tuple[str, ...]
    short: bool = False
    """On the short track there are no documents, and no later stage adds anything."""
    proposed: tuple[Check, ...] = ()
    """For a project without checks: those that its repository seems to have."""
    roles: dict[str, str]
    """What each role is for, by name."""
    environment: Environment


class ChallengeWork(Frozen):
    kind: Literal["challenge"] = "challenge"
    stage: int
    name: str
    dossier: Dossier
    draft: str
    facts: str = ""
    comments: tuple[str, ...] = ()
    """A person's, on earlier versions."""
    objections: tuple[str, ...] = ()
    """The challenger's own, which this draft is the answer to."""
    following_up: FollowingUp | None = None


class ReflectionWork(Frozen):
    kind: Literal["briefing", "lessons"]
    subject: str
    """The milestone, or the iteration's number."""
    dossier: Dossier
    facts: str


class TaskBrief(Frozen):
    key: str
    title: str
    description: str
    role: str
    trade: str = ""
    """The built-in role whose prompt and tools it has."""
    requirements: tuple[Requirement, ...] = ()


class ReviewWork(Frozen):
    kind: Literal["review"] = "review"
    dossier: Dossier
    task: TaskBrief
    summary: str
    diff: str
    changes_asked: tuple[str, ...] = ()
    """By people, in their reviews of earlier revisions."""


class Trouble(Frozen):
    key: str
    description: str
    error: str
    """Empty for a task that is blocked and has not failed."""
    earlier: tuple[str, ...]
    """The errors of its earlier tries."""
    blockers: tuple[str, ...] = ()
    """As its agent posted them."""
    steps: tuple[str, ...]


class DiagnosisWork(Frozen):
    kind: Literal["diagnosis"] = "diagnosis"
    dossier: Dossier
    troubles: tuple[Trouble, ...]
    plan: tuple[str, ...]
    """A line on each task."""
    roles: dict[str, str]
    checks: tuple[str, ...]
    files_of: str
    """The task whose unfinished work the dossier's tree holds, if any."""


class Feedback(Frozen):
    """Why a task is back with its agent."""

    kind: Literal["review", "conflict", "checks", "stopped", "defect", "restack"]
    text: str


class HandIn(Frozen):
    """The work is done already, so no model is asked."""

    summary: str
    subject: str = ""
    restacks: bool = False
    """It is the task's own latest revision, to be put on its reworked dependencies. Otherwise a person did it."""


class TaskWork(Frozen):
    kind: Literal["task"] = "task"
    task: TaskBrief
    dossier: Dossier
    environment: Environment
    base_tree: str
    """What the task builds on."""
    start: str
    """The tree that the workspace holds at first: the base, or earlier work on this task put on top of it."""
    conflicts: tuple[str, ...] = ()
    hand_in: HandIn | None = None
    earlier_diff: str = ""
    feedback: tuple[Feedback, ...] = ()
    notes: tuple[str, ...] = ()
    """People's, which earlier jobs of this task have read."""
    named_files: tuple[Attachment, ...] = ()
    """Small files that the task names, which spares the agent a round of reading."""
    foundations: tuple[str, ...] = ()
    """A line on each task that this one rests on."""
    skills: Skills | None = None
    role_plugin: str = ""
    tool_plugins: tuple[str, ...] = ()
    colleagues: tuple[Colleague, ...] = ()
    """Those that it may call on. None in the default team."""
    incoming: Incoming | None = None
    """Set when the job is not the task, but another role's call about it."""

    @property
    def label(self) -> tuple[str, str]:
        """The purpose and the subject that its model calls are marked with."""
        return (self.incoming.kind, f"{self.task.key}/{self.task.role}") if self.incoming else ("task", self.task.key)

    @property
    def is_consult(self) -> bool:
        return bool(self.incoming and self.incoming.kind == "consult")


class AdviceWork(Frozen):
    """A call that needs no workspace."""

    kind: Literal["advice"] = "advice"
    task: TaskBrief
    dossier: Dossier
    incoming: Incoming


class CheckWork(Frozen):
    kind: Literal["check"] = "check"
    tree: str
    environment: Environment


class ChatWork(Frozen):
    """A chat's reply, which never leaves the dispatcher's process."""

    kind: Literal["chat"] = "chat"


Work = Annotated[
    DocumentWork
    | PlanWork
    | ChallengeWork
    | ReviewWork
    | DiagnosisWork
    | TaskWork
    | AdviceWork
    | CheckWork
    | ReflectionWork
    | ChatWork,
    Field(discriminator="kind"),
]
