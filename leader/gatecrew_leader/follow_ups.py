"""A plan for work that exists already. No changed requirement goes without a task, whatever the model submits."""

from itertools import count

from gatecrew.jobs.work import FollowingUp
from gatecrew.text import clip, fenced
from gatecrew_leader.phrases import Language, phrases
from gatecrew_leader.plans import PlannedTask
from gatecrew_leader.requirements import headline


def with_follow_ups(submitted: list[PlannedTask], so_far: FollowingUp, language: Language) -> list[PlannedTask]:
    existing = {task.key for task in so_far.tasks}
    tasks = [task for task in submitted if task.key not in existing]
    taken, say = existing | {task.key for task in tasks}, phrases(language)
    keys = (key for number in count(1) if (key := f"CHANGE{number}") not in taken)
    for change in so_far.changes:
        if any(change.key in task.requirements for task in tasks):
            continue
        former = f"\n\n{say['former_wording']}\n{fenced(clip(change.before, 8000))}" if change.before else ""
        follow_up = PlannedTask(
            key=next(keys),
            title=say[f"{change.kind}_title"].format(key=change.key, title=headline(change.after or change.before))[
                :200
            ],
            role=change.role,
            description=say[f"{change.kind}_description"].format(key=change.key) + former,
            depends_on=list(change.tasks),
            requirements=[change.key],
        )
        tasks.append(follow_up)
    return tasks
