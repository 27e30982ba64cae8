"""Set-up for an agent, who may change the manifests as it goes."""

from pathlib import Path

from gatecrew.jobs.work import TaskWork
from gatecrew.manifests import names_dependencies
from gatecrew.text import clip
from gatecrew_worker.file_tools import FileTools
from gatecrew_worker.setup_cache import SetupCache
from gatecrew_worker.setup_inputs import unlocked
from gatecrew_worker.shell import Shell
from gatecrew_worker.workspace import Workspace


def install(work: TaskWork, shell: Shell, setups: SetupCache, file_tools: FileTools) -> tuple[dict[str, Path], str]:
    """Bring set-up in line with the workspace's manifests; returns what is installed, and what went wrong."""
    installed: dict[str, Path] = {}
    notes = ""
    workspace = shell.workspace
    checks = [check for check in work.environment.checks if check.setup_command]
    may_relock = bool(checks) and any(map(names_dependencies, _changed_files(work, workspace)))
    for check in (check for check in checks if (workspace.files / check.folder).is_dir()):
        command = unlocked(check.setup_command) if may_relock else check.setup_command
        setup = setups.prepare(shell, check.model_copy(update={"setup_command": command}))
        installed |= setup.installed
        if setup.failure:
            notes += f"[Set-up failed, so nothing is installed]\n$ {command}\n{clip(setup.failure.output, 4000)}\n"
        for path, source in setup.lock_files.items() if may_relock else ():
            with file_tools.opened(path) as target:
                workspace.touch(by_command=True)
                target.write_bytes(source.read_bytes())
    return installed, notes


def _changed_files(work: TaskWork, workspace: Workspace) -> list[str]:
    changed = workspace.repository.run("diff-tree", "-r", "--name-only", "-z", work.base_tree, workspace.snapshot())
    return changed.decode(errors="replace").split("\0")[:-1]
