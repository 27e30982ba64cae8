"""Where a task sits among the unlanded ones that it is built on, and that are built on it."""

from gatecrew_cli.client.api import Json
from gatecrew_cli.views import screen


def stack_place(position: int, size: int) -> str:
    return f"{position} of {size} in a stack"


def places_in(stacks: list[list[Json]]) -> dict[str, str]:
    """By task id. A stack is named after its bottom task."""
    return {
        task["id"]: f"{stack[0]['key']} {position}/{len(stack)}"
        for stack in stacks
        for position, task in enumerate(stack, 1)
    }


def show_stack(stack: list[Json], task: Json) -> None:
    for position, each in enumerate(stack, 1):
        if each["id"] == task["id"]:
            after = each["under"] and f"lands after {', '.join(each['under'])}"
            screen.heading(screen.joined([stack_place(position, len(stack)), after]))
    for each in stack:
        own = each["id"] == task["id"]
        name = f"{'→' if own else ' '} {each['key']}  {each['title']}  "
        screen.say((name, "bold" if own else ""), screen.state("rebasing" if each["rebasing"] else each["status"]))
