"""Question cards, and what a change to the requirements touches."""

from difflib import unified_diff

from gatecrew_cli.client.api import Json
from gatecrew_cli.views import screen
from gatecrew_cli.views.patches import show_patch


def show_card(card: Json) -> None:
    asker = f"Task {card['task_key']} asks" if card["task_key"] else "The leader asks"
    heading = screen.joined(["Red line", card["task_key"]]) if card["red_line"] else asker
    screen.say("\n", (heading, "bold red" if card["red_line"] else "bold"), (f"  card {card['number']}", "dim"))
    screen.quote(card["question"])
    for number, option in enumerate(card["options"], 1):
        screen.say((f"  {number}. ", "cyan"), " ".join(option.split()))
    if card["answered_by"]:
        answer = card["answer"]
        words = {None: "left to the agent", True: "yes", False: "no"}
        said = "; ".join(answer) if isinstance(answer, list) else words.get(answer, answer)
        rolled_back = card["status"] == "superseded" and "set aside by a rollback"
        screen.say(
            screen.state("done", screen.joined([f"{card['answered_by']}: {said}", card["comment"], rolled_back]))
        )
    elif card["status"] == "cancelled":
        screen.say(screen.state("cancelled"))


def show_changes(changes: list[Json]) -> None:
    for change in changes:
        screen.heading(f"{change['key']} was {change['kind']}")
        lines = list(
            unified_diff(change["before"].splitlines(), change["after"].splitlines(), "before", "now", lineterm="")
        )
        show_patch("".join(f"{line}\n" for line in lines))
        for task in change["tasks"]:
            screen.say(
                screen.state(task["status"], screen.joined([task["key"], task["title"], (task["commit"] or "")[:12]]))
            )
        for test in change["tests"]:
            screen.say(f"  {test}", style="dim")
