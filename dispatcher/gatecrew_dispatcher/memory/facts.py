"""What the system recorded of an iteration, cut to the size of a cheap call."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.text import clip, one_line
from gatecrew_dispatcher.decisions.models import REVISE, Decision
from gatecrew_dispatcher.documents.service import approved_documents
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import REFLECTIONS, Job
from gatecrew_dispatcher.memory.models import Post
from gatecrew_dispatcher.requirements.service import requirements_of
from gatecrew_dispatcher.stages.models import PLAN, Stage
from gatecrew_dispatcher.tasks.graph import standing_tasks
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_leader.plans import overview_in

_LATEST, _PART_CHARACTERS = 30, 5000


def facts_of(session: Session, iteration: Iteration) -> str:
    stages = session.scalars(select(Stage).filter_by(iteration_id=iteration.id).order_by(Stage.number))
    tasks = standing_tasks(session, iteration.id)
    counts = ", ".join(f"{count} {status}" for status, count in Counter(task.status for task in tasks).items())
    posts = select(Post).filter_by(iteration_id=iteration.id).order_by(Post.id.desc()).limit(_LATEST)
    waivers = session.scalars(select(Decision.waived).join(Stage).where(Stage.iteration_id == iteration.id))
    plan = approved_documents(session, iteration.id, up_to=PLAN).get(PLAN)
    parts = {
        f"Iteration {iteration.number} is {iteration.status}. Its stages": (
            f"{stage.name}: {stage.status}" for stage in stages
        ),
        "Requirements": (one_line(each.text.lstrip("# "), 160) for each in requirements_of(session, iteration.id)),
        "What the approved plan says of its order and risks": [one_line(overview_in(plan), 1500)] if plan else [],
        f"Tasks ({counts}; blocked means not yet started, in_review waits for a person)": (
            one_line(f"{task.key} {task.title}: {task.status}. {task.error or task.note or ''}", 300) for task in tasks
        ),
        "Requirements that no test proved, which a person waived": (key for keys in waivers for key in keys),
        "Sent back, reopened or failed, the newest first": setbacks_of(session, iteration),
        "Posted on the noticeboard, the newest first": (post.line for post in session.scalars(posts)),
    }
    return "\n\n".join(f"{title}:\n{listed}" for title, lines in parts.items() if (listed := _listed(lines)))


def setbacks_of(session: Session, iteration: Iteration) -> list[str]:
    sent_back = (
        select(Decision, Stage, Task.key)
        .join(Stage, Stage.id == Decision.stage_id)
        .outerjoin(Task, Task.id == Decision.task_id)
        .where(Stage.iteration_id == iteration.id, Decision.verdict.in_((*REVISE, "request_changes")))
    )
    failed = (
        select(Job.kind, Task.key, Job.error)
        .outerjoin(Task, Task.id == Job.task_id)
        .where(Job.iteration_id == iteration.id, Job.status == "failed", Job.kind.not_in((*REFLECTIONS, "review")))
    )
    return [
        *(
            f"A person {'reopened' if decision.verdict == 'reopen' else 'sent back'} {key or stage.name}: "
            f"{one_line(decision.instructions(), 500)}"
            for decision, stage, key in session.execute(sent_back.order_by(Decision.id.desc()).limit(_LATEST))
        ),
        *(
            f"{key or f'A {kind}'} failed: {one_line(error or '', 400)}"
            for kind, key, error in session.execute(failed.order_by(Job.id.desc()).limit(_LATEST))
        ),
    ]


def _listed(lines: Iterable[str]) -> str:
    return clip("\n".join(f"- {line}" for line in lines), _PART_CHARACTERS)
