"""Does the jobs that need a workspace."""

import hashlib
from threading import Semaphore

from gatecrew.git.repository import Repository
from gatecrew.jobs.attempt import Attempt
from gatecrew.jobs.dispatcher import Objects
from gatecrew.jobs.outcomes import Checked, Outcome
from gatecrew.jobs.work import CheckWork, TaskWork
from gatecrew_worker.checks import run_checks
from gatecrew_worker.sandbox import Sandbox, choose_sandbox
from gatecrew_worker.settings import WorkerSettings
from gatecrew_worker.setup_cache import SetupCache
from gatecrew_worker.shell import Shell
from gatecrew_worker.task_agent import TaskAgent
from gatecrew_worker.workspace import WorkspacePool


def sandbox_for(settings: WorkerSettings) -> Sandbox:
    return choose_sandbox(
        settings.sandbox,
        private=[settings.home, *filter(None, [settings.workspaces])],
        package_hosts=settings.package_hosts,
        readable=settings.readable_paths,
    )


class Performer:
    def __init__(self, settings: WorkerSettings, sandbox: Sandbox, objects: Objects, *, name: str, slots: int) -> None:
        # Workers can share a home, so each has its own folder.
        own = (settings.workspaces or settings.home / "workspaces") / hashlib.sha256(name.encode()).hexdigest()[:12]
        self._sandbox = sandbox
        self._objects = objects
        self._setups = SetupCache(settings.home / "setup")
        self._workspaces = WorkspacePool(own, slots + settings.check_slots)
        self._agent_turns = Semaphore(settings.command_slots)
        self._check_turns = Semaphore(settings.check_slots)

    def forget(self, repository: Repository) -> None:
        """A deleted project's code must not live on in the caches."""
        self._workspaces.forget(repository)
        self._setups.forget(repository.path.stem)

    def perform(self, attempt: Attempt) -> Outcome:
        assignment = attempt.assignment
        work = assignment.work
        if isinstance(work, CheckWork):
            with self._workspaces.lease(self._objects.fetch(assignment, [work.tree])) as workspace:
                shell = Shell(attempt, workspace, self._sandbox, self._check_turns)
                return Checked(report=run_checks(shell, self._setups, work.environment, work.tree))
        assert isinstance(work, TaskWork)
        start = next((step.snapshot for step in reversed(assignment.steps) if step.snapshot), work.start)
        with self._workspaces.lease(self._objects.fetch(assignment, [work.base_tree, start])) as workspace:
            shell = Shell(attempt, workspace, self._sandbox, self._agent_turns)
            return TaskAgent(work, shell, self._setups, self._objects).run(start)
