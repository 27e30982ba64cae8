"""Stacks as people see them: unlanded tasks that are built on each other, the bottom one first."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from graphlib import TopologicalSorter
from typing import get_args

from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from gatecrew_dispatcher.tasks.models import Dependency, Task, TaskStatus
from gatecrew_dispatcher.tasks.rules import CLOSED
from gatecrew_dispatcher.web.fields import Output

Stack = dict[str, set[str]]
"""Each task's id, bottom first, with all those under it."""

_under = aliased(Task)
_OPEN = [status for status in get_args(TaskStatus) if status not in CLOSED]
# A task that has not begun is built on nothing yet, and would join most of a plan into one stack.
_BUILT_ON = (
    select(Task.id, _under.id)
    .join(Dependency, Dependency.task_id == Task.id)
    .join(_under, _under.id == Dependency.depends_on_id)
    .where(Task.status.in_(_OPEN), (Task.status != "blocked") | Task.revision_id.is_not(None))
    .where(_under.status != "merged")
)


class StackedTask(Output):
    id: str
    key: str
    title: str
    status: TaskStatus
    rebasing: bool
    under: list[str]
    """The keys of all the tasks that must land before it, bottom first."""


class StackView(Output):
    tasks: list[StackedTask]
    """Each after those under it."""


def stacks_in(session: Session, iteration_ids: Collection[str]) -> list[Stack]:
    graph = defaultdict[str, list[str]](list)
    for task_id, under in session.execute(_BUILT_ON.where(Task.iteration_id.in_(iteration_ids))):
        graph[task_id].append(under)
    return _connected(graph)


def stack_views(session: Session, iteration_id: str) -> list[StackView]:
    stacks = stacks_in(session, [iteration_id])
    members = select(Task).where(Task.id.in_([task_id for stack in stacks for task_id in stack]))
    tasks = {task.id: task for task in session.scalars(members)}

    def view(task: Task, stack: Stack) -> StackedTask:
        under = [tasks[each].key for each in stack if each in stack[task.id]]
        return StackedTask(
            id=task.id, key=task.key, title=task.title, status=task.status, rebasing=task.rebasing, under=under
        )

    return [StackView(tasks=[view(tasks[task_id], stack) for task_id in stack]) for stack in stacks]


def _connected(graph: Mapping[str, list[str]]) -> list[Stack]:
    below: Stack = {}
    groups: dict[str, set[str]] = {}
    for task_id in TopologicalSorter(graph).static_order():
        direct = graph.get(task_id, [])
        below[task_id] = set(direct).union(*(below[each] for each in direct))
        group = {task_id}.union(*(groups[each] for each in direct))
        groups |= dict.fromkeys(group, group)
    stacks = defaultdict[int, Stack](dict)
    for task_id in sorted(below, key=lambda each: (len(below[each]), each)):
        stacks[id(groups[task_id])][task_id] = below[task_id]
    return list(stacks.values())
