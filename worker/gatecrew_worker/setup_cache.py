"""Runs a project's set-up, the only command with any network, and keeps the result where no command can change it."""

import hashlib
import json
import shutil
import time
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from gatecrew.errors import Stopped
from gatecrew.jobs.work import Check
from gatecrew.manifests import is_lock_file
from gatecrew_worker.sandbox import CommandResult, SandboxError
from gatecrew_worker.setup_inputs import inputs_of
from gatecrew_worker.shell import Shell
from gatecrew_worker.workspace import Workspace, remove_folder

KEPT_PER_PROJECT = 4
# Longer than any command, so that nothing in use is removed.
UNUSED_SECONDS = 2 * 3600


@dataclass(frozen=True)
class Setup:
    installed: dict[str, Path] = field(default_factory=dict)
    lock_files: dict[str, Path] = field(default_factory=dict)
    """Those that set-up wrote or changed."""
    failure: CommandResult | None = None


class SetupCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def prepare(self, shell: Shell, check: Check) -> Setup:
        """The set-up for what the workspace holds now. Running it removes the workspace's ignored files."""
        if not check.setup_command:
            return Setup()
        tree = shell.workspace.snapshot()
        inputs = inputs_of(check.setup_command, shell.workspace.repository.files(tree))
        # Installed programs hold absolute paths, so the workspace's place is part of the key.
        facts = [check.setup_command, check.folder, shell.sandbox.name, str(shell.root), sorted(inputs.items())]
        project = self._folder / shell.attempt.assignment.project_id
        entry = project / "results" / hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]
        if not entry.exists() and (failure := self._fill(entry, project, shell, check, tree)):
            return Setup(failure=failure)
        listing = entry / "paths.json"
        listing.touch()
        kept = {path: entry / "files" / path for path in json.loads(listing.read_bytes())}
        return Setup(
            installed={path: place for path, place in kept.items() if not is_lock_file(path)},
            lock_files={path: place for path, place in kept.items() if is_lock_file(path)},
        )

    def _fill(self, entry: Path, project: Path, shell: Shell, check: Check, tree: str) -> CommandResult | None:
        downloads = project / "downloads"
        downloads.mkdir(parents=True, exist_ok=True)
        lock = FileLock(project / "lock")
        _acquire(lock, shell)
        try:
            if entry.exists():
                return None
            shell.workspace.checkout(tree)
            timeout = shell.attempt.assignment.limits.check_seconds
            result = shell.run(check.setup_command, timeout=timeout, folder=check.folder, downloads=downloads)
            failed = result.exit_code != 0 or result.timed_out
            if not failed:
                _keep(shell.workspace, project / "incoming", entry)
            shell.workspace.checkout(tree)
        finally:
            lock.release()
        if failed and result.refused_hosts:
            raise SandboxError(
                f"Set-up failed after it was refused {', '.join(result.refused_hosts)}: {result.output[-500:].strip()}",
                "An admin can add package hosts to GATECREW_PACKAGE_HOSTS.",
            )
        return result if failed else None


def _acquire(lock: FileLock, shell: Shell) -> None:
    try:
        lock.acquire(cancel_check=shell.attempt.stop.is_set)
    except Timeout:
        raise Stopped from None


def _keep(workspace: Workspace, incoming: Path, entry: Path) -> None:
    made = [*workspace.untracked(whole_folders=True), *filter(is_lock_file, workspace.modified())]
    sources = {path: workspace.files / path for path in made if "__pycache__" not in path}
    sources = {path: source for path, source in sources.items() if source.exists() and source.resolve() == source}
    remove_folder(incoming)
    incoming.mkdir()
    for path, source in sources.items():
        (incoming / "files" / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(source, incoming / "files" / path)
    (incoming / "paths.json").write_text(json.dumps(list(sources)))
    entry.parent.mkdir(exist_ok=True)
    incoming.rename(entry)
    by_use = sorted(entry.parent.glob("*/paths.json"), key=lambda listing: listing.stat().st_mtime)
    for listing in by_use[:-KEPT_PER_PROJECT]:
        if time.time() - listing.stat().st_mtime > UNUSED_SECONDS:
            remove_folder(listing.parent.rename(incoming))
