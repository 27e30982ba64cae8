"""Where agents' commands and a project's checks run. See docs/sandbox.md."""

from .choice import choose_sandbox
from .container import ContainerSettings
from .protocol import Command, CommandResult, Sandbox, SandboxError

__all__ = ["Command", "CommandResult", "ContainerSettings", "Sandbox", "SandboxError", "choose_sandbox"]
