"""A task's consults, delegations and requests."""

from gatecrew.calls import Powers
from gatecrew.text import one_line
from gatecrew_cli.client.api import Json
from gatecrew_cli.views import screen

_VERBS = {"consult": "consults", "delegate": "delegates to", "request": "requests"}
_LOOKS = {"open": "running", "refused": "failed"}


def show_calls(calls: list[Json]) -> None:
    if calls:
        screen.heading("Calls")
    for call in calls:
        indent, what = "  " * (call["depth"] - 1), call["called"] or Powers(**call["wanted"] or {})
        title = f"{indent}{call['caller']} {_VERBS[call['kind']]} {what}  "
        screen.say((title, "bold"), screen.state(_LOOKS.get(call["status"]) or call["status"], _status(call)))
        for line in _story(call):
            screen.say(f"{indent}  {one_line(line, 300)}")


def _status(call: Json) -> str:
    if call["status"] == "open":
        return f"with {call['role'] or 'a person'}"
    return "granted" if (call["kind"], call["status"]) == ("request", "done") else str(call["status"])


def _story(call: Json) -> list[str]:
    lines = [
        call["text"],
        *(
            f"{hop['by']} {hop['verdict'].replace('_', ' ')}: {hop['comment']}".removesuffix(": ")
            for hop in call["hops"]
        ),
    ]
    if problem := call["problem"]:
        lines.append("{status} {code}: {detail}".format(**problem))
    if call["status"] == "done" and call["kind"] != "request":
        lines.append(f"{call['role']}: {call['reply']}")
    if call["conflicts"]:
        lines.append(f"Conflicts for {call['caller']} to resolve: {', '.join(call['conflicts'])}")
    return lines
