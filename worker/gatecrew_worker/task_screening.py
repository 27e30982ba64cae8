"""What keeps a task's change from its checks: faults for the agent to mend, and red lines for a person."""

import re

from gatecrew.agent.tools import ToolError
from gatecrew.cards import Card
from gatecrew.git.diffs import diff
from gatecrew.git.screening import ALLOWANCE, objections
from gatecrew.jobs.work import TaskWork
from gatecrew.red_lines import crossings
from gatecrew_worker.file_tools import FileTools
from gatecrew_worker.shell import Shell

_CONFLICT_MARKER = re.compile(r"^\+(<{7}|>{7}) [0-9a-f]{40}", re.MULTILINE)


def red_lines_crossed(work: TaskWork, shell: Shell, tree: str) -> tuple[Card, ...]:
    assignment, task = shell.attempt.assignment, work.task
    files = diff(shell.workspace.repository, work.base_tree, tree)
    wishes = [each.text for each in work.feedback if each.kind == "review"]
    text = "\n".join([task.title, task.description, *wishes])
    return tuple(crossings(assignment.red_lines, files, text, set(assignment.allowed)))


def screen(work: TaskWork, shell: Shell, file_tools: FileTools, tree: str) -> None:
    repository = shell.workspace.repository
    for submodule in shell.workspace.submodules():
        folder = shell.workspace.files / submodule
        if folder.is_dir() and not folder.is_symlink() and any(folder.iterdir()):
            raise ToolError(f"{submodule} is a submodule, so what was put there would be lost.", "Empty it again.")
    if tree == work.base_tree:
        raise ToolError("Nothing has changed.", "Do the task, or give up if there is nothing to do.")
    files = diff(repository, work.base_tree, tree)
    for check in work.environment.checks:
        touched = any((file.old_path or file.path).startswith(f"{check.folder}/") for file in files)
        if touched and not repository.present([f"{tree}:{check.folder}"]):
            raise ToolError(f"The check {check.name} runs in {check.folder}, so that folder must stay.")
    if ignored := file_tools.left_out(tree, {file.path for file in files}):
        remedy = "Delete it if it was scratch, or change .gitignore."
        raise ToolError(f"Git ignores {', '.join(ignored)}, so the commit would lack it.", remedy)
    if marked := [file.path for file in files if _CONFLICT_MARKER.search(file.patch)]:
        raise ToolError(f"Conflict markers remain in {', '.join(marked)}.", "Resolve them first.")
    if found := objections(repository, tree, files, max_bytes=shell.attempt.assignment.limits.file_bytes):
        remedy = f"Take that out. If a line only looks like a secret, end it with a comment that says {ALLOWANCE}."
        raise ToolError(f"The change is held back. {' '.join(found)}", remedy)
