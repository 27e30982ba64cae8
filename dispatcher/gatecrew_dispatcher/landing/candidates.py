"""What an approved revision would be on the branch."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from sqlalchemy import bindparam, select

from gatecrew.git.repository import Repository
from gatecrew_dispatcher.decisions.models import Decision
from gatecrew_dispatcher.revisions.footing import Base
from gatecrew_dispatcher.revisions.messages import commit_message
from gatecrew_dispatcher.revisions.models import Revision
from gatecrew_dispatcher.revisions.service import requirements_served
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.tasks.models import Task

_APPROVED = (
    select(Decision, Task.key, Revision)
    .join(Task, Task.id == Decision.task_id)
    .join(Revision, (Revision.task_id == Task.id) & (Revision.commit == Decision.commit))
    .where(Decision.id == bindparam("approval_id"))
)


@dataclass(frozen=True)
class Approved:
    task_id: str
    approval_id: str
    approved_at: datetime
    base: str
    commit: str
    message: str


@dataclass(frozen=True)
class Candidate:
    approved: Approved
    onto: Base
    commit: str
    tree: str
    conflicts: tuple[str, ...]

    @property
    def applies(self) -> bool:
        return not self.conflicts and self.tree != self.onto.tree


@lru_cache(maxsize=256)
def approved_change(runtime: Runtime, approval_id: str) -> Approved:
    with runtime.read() as session:
        decision, key, revision = session.execute(_APPROVED, {"approval_id": approval_id}).one()
        requirements = [requirement.key for requirement in requirements_served(session, revision.task_id)]
    message = commit_message(
        subject=revision.subject,
        summary=revision.summary,
        key=key,
        requirements=requirements,
        model=revision.model,
        author=revision.author,
        approver=decision.username,
    )
    return Approved(revision.task_id, approval_id, decision.created_at, revision.base, revision.commit, message)


@lru_cache(maxsize=256)
def candidate_for(repository: Repository, approved: Approved, onto: Base) -> Candidate:
    """Only a clean rebase and the trailers separate it from the commit that the person approved."""
    rebased = repository.rebase(approved.base, approved.commit, onto.commit)
    commit = (
        ""
        if rebased.conflicts
        else repository.commit(rebased.tree, onto.commit, approved.message, approved.approved_at)
    )
    return Candidate(approved, onto, commit, rebased.tree, rebased.conflicts)
