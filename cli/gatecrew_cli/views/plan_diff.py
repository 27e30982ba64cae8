"""What the leader's actions do to the plan."""

from collections.abc import Sequence

from gatecrew_cli.client.api import Json
from gatecrew_cli.views import screen

_ACTIONS = {
    "pause": ("Pause the iteration", "yellow"),
    "resume": ("Resume the iteration", "cyan"),
    "retry": ("Retry", "cyan"),
    "cancel": ("Cancel", "red"),
    "reassign": ("Reassign", "cyan"),
    "add_task": ("Add", "green"),
    "reword": ("Reword", "cyan"),
    "set_dependencies": ("Change the dependencies of", "cyan"),
    "reopen": ("Reopen", "yellow"),
    "new_iteration": ("Start an iteration", "green"),
}


def show_plan_diff(edits: Sequence[Json]) -> None:
    for edit in edits:
        words, colour = _ACTIONS[edit["action"]]
        subject = edit["task"] if edit["stage"] is None else f"stage {edit['stage']}"
        screen.say("\n", (words, f"bold {colour}"), *(f" {part}" for part in (subject, edit["title"]) if part))
        for field in edit["fields"]:
            screen.say(f"  {field['name'].replace('_', ' ')}", style="dim")
            for text, sign, style in ((field["before"], "-", "red"), (field["after"], "+", "green")):
                for line in text.splitlines():
                    screen.say(f"  {sign} {line}", style=style)
        if edit["action"] == "reopen":
            screen.say("  Its gate and the later ones must be passed again.", style="dim")
