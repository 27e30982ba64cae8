"""A stack is reviewed in one sitting, from the bottom up."""

from sqlalchemy.orm import Session

from gatecrew_dispatcher.inbox.items import InboxItem, StackPlace, waiting_among
from gatecrew_dispatcher.tasks.stack_views import stacks_in


def with_stacks_together(session: Session, oldest: list[InboxItem], username: str) -> list[InboxItem]:
    """A stack takes the place of its oldest item, and brings along those that came too late to be among these."""
    tasks = {item.task_id: item for item in oldest if item.task_id and not item.held_by}
    stacks = stacks_in(session, {item.iteration_id for item in tasks.values() if item.iteration_id})
    stack_of = {task_id: stack for stack in stacks if stack.keys() & tasks.keys() for task_id in stack}
    projects = list({item.project_id for item in tasks.values()})
    unplaced = {item.task_id: item for item in waiting_among(session, projects, username, stack_of)}
    items = []
    for item in oldest:
        if item.held_by or item.task_id not in stack_of:
            items.append(item)
            continue
        for position, task_id in enumerate(stack := stack_of[item.task_id], 1):
            if member := unplaced.pop(task_id, None):
                items.append(member.model_copy(update={"stack": StackPlace(position=position, size=len(stack))}))
    return items
