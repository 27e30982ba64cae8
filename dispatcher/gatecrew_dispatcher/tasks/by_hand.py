"""A person takes a task and hands in a change, which meets the same checks, review and queue as an agent's."""

import re
from codecs import BOM_UTF8
from pathlib import Path
from tempfile import TemporaryDirectory

from gatecrew.errors import Forbidden, InvalidInput, TooLarge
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

MAX_BINARY_BYTES = 128 * 2**20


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
    patch = _as_git_wrote_it(patch)
    with TemporaryDirectory() as folder:
        index = {"GIT_INDEX_FILE": str(Path(folder, "index"))}
        repository.run("read-tree", commit, variables=index)
        capped = {"GIT_ALLOC_LIMIT": str(MAX_BINARY_BYTES)}  # A delta does not state what it grows to.
        try:
            repository.run("apply", "--cached", "--whitespace=nowarn", stdin=patch, variables=index | capped)
        except GitError as error:
            remedy = f"Make it with `git diff --binary --output=FILE {commit[:12]}`, and send the file as git wrote it."
            raise InvalidInput(f"The patch does not apply. {error.message}", remedy, field="patch") from None
        tree = repository.run("write-tree", variables=index).decode().strip()
    return Draft(footing=Footing(tip=commit, tip_tree=repository.tree_of(commit)), tree=tree)


def _as_git_wrote_it(patch: bytes) -> bytes:
    """Never decoded, since the files in a patch keep their own encodings and line ends."""
    patch = patch.removeprefix(BOM_UTF8)
    if re.search(rb"^diff --git .*\r|\A\xff\xfe", patch, re.MULTILINE):
        message = "The patch was saved again with other line ends or as UTF-16, so the files' own bytes are lost."
        raise InvalidInput(message, "Write it with `git diff --binary --output=FILE`.", field="patch")
    if sum(map(int, re.findall(rb"^(?:literal|delta) (\d{1,20})", patch, re.MULTILINE))) > MAX_BINARY_BYTES:
        message = f"The patch's binary files unpack to over {MAX_BINARY_BYTES // 2**20} MiB."
        raise TooLarge(message, "Leave them out.", field="patch")
    return patch.removesuffix(b"\n") + b"\n"
