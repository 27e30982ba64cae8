"""The role plug-in and the tool plug-ins of one task."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gatecrew.agent.tools import Tool, ToolError
from gatecrew.git.diffs import diff
from gatecrew.granted_tools import ToolUse, UseOutcome
from gatecrew.jobs.work import TaskWork
from gatecrew.plugins.loading import PluginFault, blaming, load
from gatecrew.plugins.names import PREFIX
from gatecrew.plugins.protocols import RolePlugin, Submission, TaskContext, ToolPlugin
from gatecrew.text import clip
from gatecrew_worker.shell import Shell

MAX_READ_BYTES = 10 * 2**20


class TaskPlugins:
    def __init__(self, work: TaskWork, shell: Shell) -> None:
        self._work, self._attempt, self._workspace = work, shell.attempt, shell.workspace
        self._context = TaskContext(work.task, self._read)
        self._role: RolePlugin | None = load("role", work.role_plugin) if work.role_plugin else None

    def prompt(self) -> str:
        with blaming("role", self._work.role_plugin):
            return self._role.prompt(self._context).strip() if self._role else ""

    def validate(self, tree: str, summary: str, subject: str) -> None:
        if not self._role:
            return
        submission = Submission(summary, subject, diff(self._workspace.repository, self._work.base_tree, tree))
        with blaming("role", name := self._work.role_plugin):
            found = self._role.validate(self._context, submission)
            objections = "\n".join(f"- {each}" for each in ([found] if isinstance(found, str) else found) if each)
        if objections:
            raise ToolError(f"The rules of your role ({name}) refuse the work:\n{clip(objections, 8000)}")

    def tools(self, beside: Sequence[Tool[Any]]) -> list[Tool[Any]]:
        taken, tools = {tool.name for tool in beside}, []
        for name in self._work.tool_plugins:
            plugin: ToolPlugin = load("tool", name)
            with blaming("tool", name):
                for tool in plugin.tools(self._context):
                    if tool.name in taken or not re.fullmatch(r"[\w-]{1,64}", tool.spec.name, re.ASCII):
                        message = f"The tool plug-in {name} offers {tool.name!r}, a name that is taken or not valid."
                        raise PluginFault(message, "Repair it, or stop using it.")
                    taken.add(tool.name)
                    tools.append(self._audited(name, tool))
        return tools

    def _audited(self, plugin: str, tool: Tool[Any]) -> Tool[Any]:
        def run(arguments: Any) -> str:
            began = time.monotonic()
            outcome: UseOutcome = "failed"
            try:
                with blaming("tool", plugin):
                    # An outcome would end the job, past the checks.
                    if not isinstance(answer := tool.run(arguments), str):
                        raise TypeError(f"{tool.name} returned {type(answer).__name__}, not text")
                outcome = "ok"
                return answer
            finally:
                seconds = round(time.monotonic() - began, 3)
                self._attempt.audit(ToolUse(server=PREFIX + plugin, tool=tool.name, outcome=outcome, seconds=seconds))

        return replace(tool, run=run)

    def _read(self, path: str) -> bytes | None:
        """From git, so that neither a path nor a link leads to this machine's files."""
        if ".." in path.split("/") or not path.isprintable():
            return None
        name = f"{self._workspace.snapshot()}:{path.removeprefix('./')}"
        return self._workspace.repository.contents([name], MAX_READ_BYTES).get(name)
