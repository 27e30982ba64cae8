"""A proposal: where it came from, or what the leader's actions do to the plan."""

from collections.abc import Sequence

from gatecrew.text import one_line
from gatecrew_cli.client.api import Api, Json
from gatecrew_cli.client.profile import Bookmarks
from gatecrew_cli.views import screen

_ORIGINS = {
    "iteration": "an issue by {author}",
    "fix": "the report of a failed CI run",
    "rework": "comments on the pull request, the first by {author}",
    "scheduled": "a schedule that {author} set",
    "requested": "a program that acts for {author}",
}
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


def is_leaders(proposal: Json) -> bool:
    return proposal["kind"] not in _ORIGINS


def present_proposal(api: Api, proposal: Json) -> None:
    screen.say(
        (proposal["title"], "bold"), "  ", screen.state(proposal["status"]), (f"  version {proposal['version']}", "dim")
    )
    if proposal["kind"] in _ORIGINS:
        origin = _ORIGINS[proposal["kind"]].format(author=one_line(proposal["author"], 100))
        screen.say(screen.state("warning", f"From {origin}. It was written outside Gatecrew, perhaps by a stranger."))
        screen.say(proposal["url"], "\n", style="dim", verbatim=True)
    else:
        screen.say("From the leader.\n", style="dim")
    screen.quote(proposal["text"])
    _show_plan_diff(proposal["diff"] or ())
    Bookmarks.of(api).keep(proposal["id"], proposal["version"])


def _show_plan_diff(edits: Sequence[Json]) -> None:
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
