"""A person takes a task and hands in a change, which meets the same checks, review and queue as an agent's."""

from pathlib import Path
from tempfile import TemporaryDirectory

from gatecrew.errors import Forbidden, InvalidInput
from gatecrew.git.command import GitError
from gatecrew.git.repository import Repository
from gatecrew.jobs.work import HandIn
from gatecrew_dispatcher.iterations.state import require_real
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.queue import cancel_jobs
from gatecrew_dispatcher.revisions.service import drop_advice
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages.progress import settle
from gatecrew_dispatcher.tasks.models import Draft, Footing, Task
from gatecrew_dispatcher.tasks.service import begin
from gatecrew_dispatcher.tasks.state import send_back, set_status


def take_task(tx: Transaction, task: Task) -> None:
    begin(task, "take")
    require_real(task.iteration.project)
    cancel_jobs(tx, Job.subject == task.id)
    drop_advice(tx, task)
    task.assignee, task.proposed = tx.caller.username, False
    tx.emit("task.taken", task, key=task.key)
    send_back(tx, task, None)
    settle(tx, task.iteration)


def give_back(tx: Transaction, task: Task) -> None:
    begin(task, "give_back")
    task.assignee = None
    tx.emit("task.given_back", task, key=task.key)
    send_back(tx, task, None)
    settle(tx, task.iteration)


def hand_in(tx: Transaction, task: Task, draft: Draft, *, summary: str, subject: str) -> None:
    begin(task, "hand_in")
    if task.assignee != tx.caller.username:
        raise Forbidden(f"{task.assignee} has taken this task.", "Give it back to the agents, and take it yourself.")
    task.draft, task.hand_in = draft, HandIn(summary=summary, subject=subject)
    tx.emit("task.handed_in", task, key=task.key)
    set_status(tx, task, "blocked")
    settle(tx, task.iteration)


def patched(repository: Repository, base: str, patch: bytes) -> Draft:
    if not (commit := repository.resolve(f"{base}^{{commit}}")):
        raise InvalidInput(f"The project has no commit {base}.", "Make the patch against its branch.", field="base")
    with TemporaryDirectory() as folder:
        index = {"GIT_INDEX_FILE": str(Path(folder, "index"))}
        repository.run("read-tree", commit, variables=index)
        try:
            repository.run("apply", "--cached", "--whitespace=nowarn", stdin=patch, variables=index)
        except GitError as error:
            remedy = f"Make it with `git diff --binary --output=FILE {commit[:12]}`, and send the file as git wrote it."
            raise InvalidInput(f"The patch does not apply. {error.message}", remedy, field="patch") from None
        tree = repository.run("write-tree", variables=index).decode().strip()
    return Draft(footing=Footing(tip=commit, tip_tree=repository.tree_of(commit)), tree=tree)
