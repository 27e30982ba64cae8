"""What a plug-in provides. Each entry point names a class, which is made without arguments."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from gatecrew.agent.tools import Tool
from gatecrew.git.diffs import FileDiff
from gatecrew.jobs.work import TaskBrief
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.messages import Listener, Reply, Request


@dataclass(frozen=True)
class TaskContext:
    """What a plug-in sees of a task."""

    task: TaskBrief
    read: Callable[[str], bytes | None]
    """A file of the checkout as it is now. None if there is none, or if it has over 10 MiB."""


@dataclass(frozen=True)
class Submission:
    summary: str
    subject: str
    files: Sequence[FileDiff]


@runtime_checkable
class RolePlugin(Protocol):
    def prompt(self, context: TaskContext) -> str:
        """Added to the role's prompt."""

    def validate(self, context: TaskContext, submission: Submission) -> Sequence[str]:
        """What is wrong with the work. Any objection refuses the agent's `finish`."""


@runtime_checkable
class ToolPlugin(Protocol):
    def tools(self, context: TaskContext) -> Sequence[Tool[Any]]:
        """Each returns text, or raises `ToolError` to tell the agent what went wrong."""


@runtime_checkable
class ModelPlugin(Protocol):
    def models(self, endpoint: Endpoint) -> Sequence[str]:
        """The names that the provider offers."""

    def complete(self, endpoint: Endpoint, request: Request, listener: Listener) -> Reply:
        """One whole reply. It reports text and usage to the listener, and raises a `ModelFault` if it has none."""
