"""What the dispatcher hands out with a job: its work, who does it, its limits and its steps so far."""

from typing import Literal

from gatecrew.cards import RedLine
from gatecrew.frozen import Frozen, ObjectId
from gatecrew.granted_tools import OfferedTool
from gatecrew.isolation import Isolation
from gatecrew.jobs.work import Work
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.messages import Reply, ToolResult
from gatecrew.red_lines import RedLines
from gatecrew.tracing.lineage import Lineage

Queue = Literal["leader", "reviews", "agents", "checks"]


class Limits(Frozen):
    steps: int = 100
    seconds: float = 3600
    tokens: int = 20_000_000
    repair_rounds: int = 5
    command_seconds: float = 300
    check_seconds: float = 1200
    file_bytes: int = 2**20


class Heard(Frozen):
    """A note that reached the agent at work."""

    id: str
    author: str
    text: str
    from_person: bool


class Step(Frozen):
    """One reply of the model and what came of it."""

    heard: tuple[Heard, ...] = ()
    """Before the reply."""
    reply: Reply
    results: tuple[ToolResult, ...] = ()
    note: str = ""
    """What the model was told about a reply that could not be used."""
    snapshot: ObjectId | None = None
    """The workspace's tree after this step."""
    tokens: int = 0


class Staffed(Frozen):
    endpoint: Endpoint
    model_id: str | None = None
    """Unset for the environment's model."""


class Assignment(Frozen):
    attempt_id: str
    project_id: str
    task_id: str | None = None
    work: Work
    models: tuple[Staffed, ...] = ()
    """The model to ask, and then its fallbacks."""
    instructions: str = ""
    """What an admin has added to the role's prompt."""
    tools: tuple[OfferedTool, ...] = ()
    """Those of the MCP servers that the role is granted."""
    engine: str = ""
    """The command line that does the work in place of the built-in agent."""
    isolation: Isolation = Isolation()
    red_lines: RedLines = RedLines()
    allowed: tuple[tuple[RedLine, str], ...] = ()
    """The files with which a person has let this task cross a red line."""
    lineage: Lineage | None = None
    limits: Limits
    lease_seconds: float
    steps: tuple[Step, ...] = ()
    """Saved by earlier attempts at this job."""
