"""The stream as a log that scrolls. Several agents can speak at once, so each change of speaker is named."""

import json

from gatecrew.text import one_line
from gatecrew_cli.client.api import Json
from gatecrew_cli.client.work import Work, is_task, target_of
from gatecrew_cli.views import screen

_WHOLE_LINES = {"call": ("→ ", "cyan"), "notice": ("! ", "yellow")}
_SUBJECTS = {"pull": "pull request", "ci": "outside CI"}


def details_of(event: Json) -> str:
    def shown(name: str, value: object) -> str:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        return f"{name}={text[:12] if name in ('commit', 'base') else one_line(text, 300)}"

    return " ".join(shown(*pair) for pair in event["data"].items() if not pair[0].endswith("_id"))


def _challenge_label(data: Json) -> str:
    if data["next"] == "challenge":
        return "the challenger reads the draft"
    return "the challenger objected, and the leader revises"


class Feed:
    def __init__(self, work: Work, *, brief: bool = False) -> None:
        """`brief` leaves out events and what commands print."""
        self._work, self._brief = work, brief
        self._names: dict[str, str] = {}
        self._speaker: str | None = None
        self._mid_line = self._lost = False
        self._learn_names()

    def show(self, message: Json) -> None:
        match message["kind"]:
            case "live":
                for piece in message["pieces"]:
                    self._show_piece(message, piece)
            case "event" if message["iteration_id"] in (None, self._work.iteration_id):
                self._show_event(message)
            case "disconnected":
                self._lost = True
                self._line(("The connection was lost. Trying again…", "yellow"))
            case "connected" if self._lost:
                self._line(("Connected again.", "green"))

    def end_line(self) -> None:
        if self._mid_line:
            screen.say()
        self._mid_line = False

    def _learn_names(self) -> None:
        for subject in (*self._work.items("/stages"), *self._work.items("/tasks")):
            self._names[subject["id"]] = f"{'Task' if is_task(subject) else 'Stage'} {target_of(subject)}"

    def _name(self, message: Json) -> str:
        return self._names.get(message["task_id"] or message["stage_id"], "")

    def _show_event(self, event: Json) -> None:
        data = dict(event["data"])
        if event["type"] == "task.created":
            self._names[event["task_id"]] = f"Task {data['key']}"
        if self._brief:
            return
        if name := self._name(event):
            data = {field: value for field, value in data.items() if field not in ("key", "number")}
        kind, _, what = event["type"].partition(".")
        label = (what if kind in ("stage", "task") else f"{_SUBJECTS.get(kind, kind)} {what}").replace("_", " ")
        if event["type"] == "stage.challenged":
            label, data = _challenge_label(data), {}
        elif event["type"] == "question.asked" and not data["red_line"]:
            del data["red_line"]
        details = screen.joined([event["actor"], details_of({"data": data})])
        time = screen.moment(event["created_at"], "%H:%M:%S")
        self._line(
            (f"{time} ", "dim"), (name and f"{name} ", "bold"), screen.state(what, label), (f" {details}", "dim")
        )
        self._speaker = None

    def _show_piece(self, live: Json, piece: Json) -> None:
        if not (name := self._name(live)):
            return  # Another iteration's.
        if piece["kind"] == "reset":
            if self._speaker == live["job_id"]:
                self.end_line()
            return
        if self._speaker != live["job_id"]:
            self._speaker = live["job_id"]
            self._line((f"── {name}: {live['job_kind']}", "bold blue"))
        if piece["kind"] in _WHOLE_LINES:
            mark, style = _WHOLE_LINES[piece["kind"]]
            self._line((mark + piece["text"], style))
        elif piece["kind"] == "output" and self._brief:
            if piece["text"].startswith("$ "):
                self._line((piece["text"].partition("\n")[0], "dim"))
        elif piece["text"]:
            screen.say(piece["text"], end="", style="dim" if piece["kind"] == "output" else "")
            self._mid_line = not piece["text"].endswith("\n")

    def _line(self, *parts: screen.Part) -> None:
        self.end_line()
        screen.say(*parts)
