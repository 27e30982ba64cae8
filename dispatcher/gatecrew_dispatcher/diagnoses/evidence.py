"""What the leader is shown for a diagnosis."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.jobs import work
from gatecrew.jobs.assignment import Step
from gatecrew.text import clip, one_line
from gatecrew_dispatcher.diagnoses.withdrawing import tasks_of
from gatecrew_dispatcher.jobs.models import Job, SavedStep
from gatecrew_dispatcher.memory.models import Post
from gatecrew_dispatcher.roles.service import leaders_roles
from gatecrew_dispatcher.tasks.graph import standing_tasks
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.tasks.views import task_views

MAX_TROUBLES, MAX_LISTED_TASKS, LAST_STEPS, LAST_BLOCKERS = 10, 300, 5, 3


def diagnosis_work(session: Session, job: Job, dossier: work.Dossier) -> work.DiagnosisWork:
    iteration, troubled = job.iteration, tasks_of(session, job.iteration_id, job.subject)[:MAX_TROUBLES]
    drafts = {task.key: task.draft.tree for task in troubled if task.draft}
    # Of several tasks' files none stands for the others.
    files_of = next(iter(drafts), "") if len(troubled) == 1 else ""
    tasks = sorted(
        standing_tasks(session, iteration.id), key=lambda task: (task not in troubled, task.status == "merged")
    )
    return work.DiagnosisWork(
        dossier=dossier.model_copy(update={"tree": drafts.get(files_of, iteration.tip_tree)}),
        files_of=files_of,
        troubles=tuple(_trouble(session, task) for task in troubled),
        plan=tuple(
            f"{each.key} [{each.status}, {each.role}] {each.title}; "
            f"depends on: {', '.join(each.depends_on) or 'none'}; "
            f"requirements: {', '.join(each.requirements) or 'none'}"
            for each in task_views(session, tasks[:MAX_LISTED_TASKS])
        ),
        roles=leaders_roles(session, iteration.project.organisation_id),
        checks=tuple(check.command for check in iteration.project.environment.checks),
    )


def _trouble(session: Session, task: Task) -> work.Trouble:
    jobs = session.scalars(select(Job).filter_by(subject=task.id).order_by(Job.id)).all()
    steps = select(SavedStep.step).filter_by(job_id=jobs[-1].id if jobs else None).order_by(SavedStep.number.desc())
    blockers = select(Post.text).filter_by(task_id=task.id, kind="blocker").order_by(Post.id.desc())
    return work.Trouble(
        key=task.key,
        description=task.description,
        error=clip(task.error or "", 6000),
        earlier=tuple(one_line(each.error, 300) for each in jobs[-4:-1] if each.error),
        blockers=tuple(session.scalars(blockers.limit(LAST_BLOCKERS)))[::-1],
        steps=tuple(_told(step) for step in reversed(session.scalars(steps.limit(LAST_STEPS)).all())),
    )


def _told(step: Step) -> str:
    calls = (
        f"{call.name} {clip(call.arguments, 600)}\n→ {clip(result.content, 1200)}"
        for call, result in zip(step.reply.calls, step.results, strict=False)
    )
    return clip("\n".join(filter(None, [clip(step.reply.text, 600), *calls, step.note])), 3000)
