"""Gathers what a job needs, so that whoever does it needs no database."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.errors import GatecrewError
from gatecrew.git.diffs import as_text, diff
from gatecrew.git.repository import Rebased
from gatecrew.jobs import work
from gatecrew.plugins.names import plugins_among
from gatecrew.text import one_line
from gatecrew_dispatcher.calls.briefing import colleagues_of, incoming
from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.changes.revising import following_up, revising
from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.decisions.models import REVISE, Decision
from gatecrew_dispatcher.diagnoses.evidence import diagnosis_work
from gatecrew_dispatcher.documents.record import record_of
from gatecrew_dispatcher.documents.service import approved_documents, latest_document
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.memory.reflections import reflection_work
from gatecrew_dispatcher.notes.service import read_before
from gatecrew_dispatcher.releases.models import Release
from gatecrew_dispatcher.repositories.overview import changes_since, files_named, house_rules_of, overview_of
from gatecrew_dispatcher.repositories.proposals import proposed_environment
from gatecrew_dispatcher.requirements.service import first_free_number, plannable
from gatecrew_dispatcher.revisions.footing import base_of, carried_over
from gatecrew_dispatcher.revisions.models import Revision
from gatecrew_dispatcher.revisions.service import requirements_served
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.roles.service import leaders_roles
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.skills.in_repository import lines_on_skills
from gatecrew_dispatcher.skills.providing import skills_for
from gatecrew_dispatcher.stages.models import ARCHITECTURE, CODING, PLAN, REQUIREMENTS, Stage
from gatecrew_dispatcher.tasks.graph import dependencies_in, has_dependencies
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.uploads.images import images_of
from gatecrew_dispatcher.uploads.models import Upload
from gatecrew_dispatcher.workers.presence import common_programs

REVIEWED_DIFF_CHARACTERS, EARLIER_DIFF_CHARACTERS = 100_000, 30_000


class StackConflict(GatecrewError):
    """A task's unlanded dependencies cannot be combined, so it has to wait until they have landed."""


def work_for(runtime: Runtime, session: Session, job: Job, role: Role | None) -> work.Work:
    """`role` is the one that does a task or answers a call."""
    match job.kind:
        case "task":
            assert role
            return _task_work(runtime, session, job, role)
        case "call":
            assert role
            return _call_work(runtime, session, job, role)
        case "check":
            assert job.inputs.environment
            return work.CheckWork(tree=session.get_one(CheckRun, job.subject).tree, environment=job.inputs.environment)
        case "briefing" | "lessons":
            return reflection_work(session, job)
        case "review":
            return _review_work(runtime, session, job)
        case "diagnosis":
            dossier = _dossier(runtime, session, job.iteration, job.iteration.tip_tree, up_to=ARCHITECTURE)
            return diagnosis_work(session, job, dossier)
        case "plan":
            return _plan_work(runtime, session, job, session.get_one(Stage, job.subject))
        case "document":
            return _document_work(runtime, session, job, session.get_one(Stage, job.subject))
        case "challenge":
            return _challenge_work(runtime, session, job, session.get_one(Stage, job.subject))


def _challenge_work(runtime: Runtime, session: Session, job: Job, stage: Stage) -> work.ChallengeWork:
    written, draft = _document_work(runtime, session, job, stage), job.inputs.challenged
    assert draft
    return work.ChallengeWork(
        stage=stage.number,
        name=stage.name,
        dossier=written.dossier,
        draft=draft.markdown,
        facts=written.facts,
        comments=written.rejection.comments if written.rejection else (),
        objections=draft.objections,
        following_up=following_up(session, stage) if stage.number == PLAN else None,
    )


def _challenge(job: Job) -> work.Rejection | None:
    draft = job.inputs.challenged
    return work.Rejection(markdown=draft.markdown, comments=draft.objections) if draft else None


def _document_work(runtime: Runtime, session: Session, job: Job, stage: Stage) -> work.DocumentWork:
    check_run_id = job.inputs.check_run_id
    return work.DocumentWork(
        stage=stage.number,
        dossier=_leaders_dossier(runtime, session, stage),
        rejection=_rejection(session, stage) if stage.number < CODING else None,
        challenge=_challenge(job),
        revising=revising(session, stage),
        first_requirement=first_free_number(session, stage.iteration),
        facts=record_of(session, stage, check_run_id, with_summaries=True) if check_run_id else "",
    )


def _plan_work(runtime: Runtime, session: Session, job: Job, stage: Stage) -> work.PlanWork:
    project = stage.iteration.project
    return work.PlanWork(
        dossier=_leaders_dossier(runtime, session, stage),
        rejection=_rejection(session, stage),
        challenge=_challenge(job),
        revising=revising(session, stage),
        following_up=following_up(session, stage),
        requirements=tuple(requirement.key for requirement in plannable(session, stage.iteration_id)),
        roles=leaders_roles(session, project.organisation_id),
        environment=project.environment,
        short=stage.iteration.track == "short",
        proposed=()
        if project.environment.checks
        else proposed_environment(runtime.repository(project.id), project.head_tree).checks,
    )


def _review_work(runtime: Runtime, session: Session, job: Job) -> work.ReviewWork:
    revision = session.get_one(Revision, job.subject)
    repository = runtime.repository(job.project_id)
    files = diff(repository, repository.tree_of(revision.base), revision.tree)
    return work.ReviewWork(
        dossier=work.Dossier(
            project=job.iteration.project.name,
            brief=job.iteration.brief,
            documents=approved_documents(session, job.iteration_id, up_to=ARCHITECTURE),
        ),
        task=_task_brief(session, session.get_one(Task, revision.task_id)),
        summary=revision.summary,
        diff=as_text(files, REVIEWED_DIFF_CHARACTERS),
    )


def _call_work(runtime: Runtime, session: Session, job: Job, role: Role) -> work.TaskWork | work.AdviceWork:
    """The called role sees the whole task, in its caller's files."""
    call = session.get_one(Call, job.subject)
    files = call.job.snapshot
    assert files
    whole, asked = _task_work(runtime, session, job, role, files), incoming(call)
    if job.queue == "agents":
        return whole.model_copy(update={"incoming": asked, "earlier_diff": "", "feedback": ()})
    return work.AdviceWork(task=whole.task, dossier=whole.dossier.model_copy(update={"tree": files}), incoming=asked)


def _task_work(runtime: Runtime, session: Session, job: Job, role: Role, files: str = "") -> work.TaskWork:
    task, repository = session.get_one(Task, job.task_id), runtime.repository(job.project_id)
    assert job.inputs.footing and job.inputs.environment
    if not (base := base_of(repository, job.inputs.footing)):
        raise StackConflict("Its dependencies conflict, so it waits until they have landed.")
    start = carried_over(repository, task.draft, base) if task.draft and not files else Rebased(files or base.tree)
    dossier = _dossier(runtime, session, job.iteration, base.tree, up_to=ARCHITECTURE)
    if role.trade == "frontend":
        dossier = dossier.model_copy(update={"images": images_of(session, job.iteration_id)})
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
        named_files=files_named(repository, start.tree, f"{task.title} {task.description}"),
        foundations=_foundations(session, task),
        skills=None if task.hand_in else skills_for(session, repository, base.tree, role),
        role_plugin="" if task.hand_in else role.kit.plugin,
        tool_plugins=plugins_among(role.kit.tools),
        colleagues=colleagues_of(session, role),
    )


def _foundations(session: Session, task: Task) -> tuple[str, ...]:
    """Its dependencies and theirs, and whatever earlier stages landed."""
    graph = dependencies_in(session, task.iteration_id) if has_dependencies(session, task) else {}
    direct = graph.get(task.id, [])
    near = {*direct, *(each for under in direct for each in graph.get(under, []))}
    query = select(Task.key, Task.title, Revision.summary).join(Revision, Revision.id == Task.revision_id)
    earlier = (Task.iteration_id == task.iteration_id) & (Task.stage_id != task.stage_id) & (Task.status == "merged")
    rows = session.execute(query.where(Task.id.in_(near) | earlier).order_by(Task.id).limit(40))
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


def _dossier(
    runtime: Runtime, session: Session, iteration: Iteration, tree: str, *, up_to: int, with_map: bool = True
) -> work.Dossier:
    repository = runtime.repository(iteration.project_id)
    return work.Dossier(
        project=iteration.project.name,
        brief=iteration.brief,
        documents=approved_documents(session, iteration.id, up_to=up_to),
        house_rules=house_rules_of(repository, tree),
        # The base's map is the same for the whole iteration, so it is made once and providers can cache it.
        files=overview_of(repository, iteration.base, iteration.brief) if with_map else "",
        changed=changes_since(repository, iteration.base, tree),
    )


def _leaders_dossier(runtime: Runtime, session: Session, stage: Stage) -> work.Dossier:
    iteration = stage.iteration
    # A report needs what was promised and the record; the design and the code would only add cost.
    if stage.number >= CODING:
        return _dossier(runtime, session, iteration, iteration.tip_tree, up_to=REQUIREMENTS, with_map=False)
    uploads = session.scalars(select(Upload).filter_by(iteration_id=iteration.id).order_by(Upload.id))
    delivered = select(Release.iteration_id).filter_by(project_id=iteration.project_id).order_by(Release.id)
    earlier: dict[int, str] = {}
    for iteration_id in session.scalars(delivered).all()[-3:]:
        for number, markdown in approved_documents(session, iteration_id, up_to=ARCHITECTURE).items():
            if number in (REQUIREMENTS, ARCHITECTURE):
                earlier[number] = f"{earlier.get(number, '')}\n\n{markdown}".strip()
    attachments = tuple(
        work.Attachment(name=upload.name, text=upload.text or "(An image, which follows.)") for upload in uploads
    )
    dossier = _dossier(runtime, session, iteration, iteration.tip_tree, up_to=stage.number)
    return dossier.model_copy(
        update={
            "attachments": attachments,
            "images": images_of(session, iteration.id),
            "earlier_documents": earlier,
            "skills": lines_on_skills(runtime.repository(iteration.project_id), iteration.tip_tree),
            "programs": common_programs(session, iteration.project.organisation_id),
            "tree": iteration.tip_tree if dossier.files or dossier.changed else "",
        }
    )


def _rejection(session: Session, stage: Stage) -> work.Rejection | None:
    standing = select(Decision).filter_by(stage_id=stage.id, superseded=False).where(Decision.verdict.in_(REVISE))
    rejections = session.scalars(standing.order_by(Decision.id)).all()
    if not rejections or not (draft := latest_document(session, stage)):
        return None
    comments = tuple(each.instructions() for each in rejections)
    return work.Rejection(markdown=draft.markdown, comments=comments, reopened=rejections[-1].verdict == "reopen")
