"""What is needed to do a task, to answer a call about it, or to review it."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew.errors import GatecrewError
from gatecrew.git.diffs import as_text, diff
from gatecrew.git.repository import Rebased
from gatecrew.jobs import work
from gatecrew.manifests import is_test_file
from gatecrew.plugins.names import plugins_among
from gatecrew.text import one_line
from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.calls.work import colleagues_of, incoming
from gatecrew_dispatcher.documents.service import approved_documents
from gatecrew_dispatcher.jobs.dossiers import dossier_of
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.notes.service import read_before
from gatecrew_dispatcher.repositories.overview import files_named
from gatecrew_dispatcher.revisions.footing import base_of, carried_over
from gatecrew_dispatcher.revisions.models import Revision
from gatecrew_dispatcher.revisions.service import diff_for_review, requirements_served
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.skills.providing import skills_for
from gatecrew_dispatcher.stages.models import ARCHITECTURE
from gatecrew_dispatcher.tasks.models import Dependency, Task
from gatecrew_dispatcher.tasks.state import reviews_among
from gatecrew_dispatcher.uploads.images import images_of

EARLIER_DIFF_CHARACTERS = 30_000
_DIRECT = select(Dependency.depends_on_id).filter_by(task_id=bindparam("id")).correlate(None)
_NEAR = _DIRECT.union(select(Dependency.depends_on_id).where(Dependency.task_id.in_(_DIRECT)))
_EARLIER = (Task.stage_id != bindparam("stage")) & (Task.status == "merged")
_FOUNDATIONS = (
    select(Task.key, Task.title, Revision.summary)
    .join(Revision, Revision.id == Task.revision_id)
    .where(Task.iteration_id == bindparam("iteration"), Task.id.in_(_NEAR) | _EARLIER)
    .order_by(Task.id)
    .limit(40)
)


class StackConflict(GatecrewError):
    """A task's unlanded dependencies cannot be combined, so it has to wait until they have landed."""


def task_work(runtime: Runtime, session: Session, job: Job, role: Role, files: str = "") -> work.TaskWork:
    task, repository = session.get_one(Task, job.task_id), runtime.repository(job.project_id)
    assert job.inputs.footing and job.inputs.environment
    if not (base := base_of(repository, job.inputs.footing)):
        raise StackConflict("Its dependencies conflict, so it waits until they have landed.")
    start = carried_over(repository, task.draft, base) if task.draft and not files else Rebased(files or base.tree)
    dossier = dossier_of(runtime, session, job.iteration, base.tree, up_to=ARCHITECTURE)
    if role.trade == "frontend":
        dossier = dossier.model_copy(update={"images": images_of(session, job.iteration_id)})
    # A tester is to cover what the iteration's own tests leave open.
    tests = list(filter(is_test_file, dossier.changed.splitlines())) if role.trade == "tester" else []
    return work.TaskWork(
        task=_task_brief(session, task, role),
        dossier=dossier,
        environment=job.inputs.environment,
        base_tree=base.tree,
        start=start.tree,
        conflicts=start.conflicts,
        hand_in=task.hand_in,
        earlier_diff=as_text(diff(repository, base.tree, start.tree), EARLIER_DIFF_CHARACTERS) if task.draft else "",
        feedback=task.feedback,
        notes=read_before(session, job) if task.draft else (),
        named_files=files_named(repository, start.tree, f"{task.title} {task.description}", tests),
        foundations=_foundations(session, task),
        skills=None if task.hand_in else skills_for(session, repository, base.tree, role),
        role_plugin="" if task.hand_in else role.kit.plugin,
        tool_plugins=plugins_among(role.kit.tools),
        colleagues=colleagues_of(session, role),
    )


def call_work(runtime: Runtime, session: Session, job: Job, role: Role) -> work.TaskWork | work.AdviceWork:
    """The called role sees the whole task, in its caller's files."""
    call = session.get_one(Call, job.subject)
    files = call.job.snapshot
    assert files
    whole, asked = task_work(runtime, session, job, role, files), incoming(call)
    if job.queue == "agents":
        feedback = reviews_among(whole.feedback)
        return whole.model_copy(update={"incoming": asked, "earlier_diff": "", "feedback": feedback})
    return work.AdviceWork(task=whole.task, dossier=whole.dossier.model_copy(update={"tree": files}), incoming=asked)


def review_work(runtime: Runtime, session: Session, job: Job) -> work.ReviewWork:
    revision = session.get_one(Revision, job.subject)
    task = session.get_one(Task, revision.task_id)
    return work.ReviewWork(
        dossier=work.Dossier(
            project=job.iteration.project.name,
            brief=job.iteration.brief,
            documents=approved_documents(session, job.iteration_id, up_to=ARCHITECTURE),
        ),
        task=_task_brief(session, task),
        summary=revision.summary,
        diff=diff_for_review(runtime, revision),
        changes_asked=tuple(each.text for each in reviews_among(task.feedback)),
    )


def _foundations(session: Session, task: Task) -> tuple[str, ...]:
    """Its dependencies and theirs, and whatever earlier stages landed."""
    rows = session.execute(_FOUNDATIONS, {"id": task.id, "iteration": task.iteration_id, "stage": task.stage_id})
    return tuple(f"{key} {title}: {one_line(summary, 600)}" for key, title, summary in rows)


def _task_brief(session: Session, task: Task, role: Role | None = None) -> work.TaskBrief:
    role = role or task.role
    requirements = tuple(
        work.Requirement(key=each.key, text=each.text)
        for each in requirements_served(session, task.id)
        if not each.set_aside
    )
    return work.TaskBrief(
        key=task.key,
        title=task.title,
        description=task.description,
        role=role.name,
        trade=role.trade,
        requirements=requirements,
    )
