"""One leased try at a job, from the side of whoever does it."""

import time
from collections.abc import Callable
from threading import Event, Lock

from gatecrew.jobs.dispatcher import Dispatcher, Live, LiveKind, Progress, Result
from gatecrew.jobs.outcomes import Outcome
from gatecrew.jobs.work import Assignment, Step
from gatecrew.model.messages import Usage


class Attempt:
    def __init__(self, assignment: Assignment, dispatcher: Dispatcher, on_news: Callable[[], None]) -> None:
        self.assignment = assignment
        self.stop = Event()
        self.renewed = time.monotonic()
        self.deadline = self.renewed + assignment.limits.seconds
        self.last_step: Step | None = None
        """Saved together with the outcome, so that no attempt resumes after its end."""
        self._dispatcher = dispatcher
        self._on_news = on_news
        self._saved = len(assignment.steps)
        self._lock = Lock()
        self._live: list[Live] = []
        self._usage: list[Usage] = []

    def show(self, kind: LiveKind, text: str = "") -> None:
        with self._lock:
            if self._live and self._live[-1].kind == kind and kind in ("text", "output"):
                text = self._live.pop().text + text
            self._live.append(Live(kind=kind, text=text))
        self._on_news()

    def take_live(self) -> list[Live]:
        with self._lock:
            live, self._live = self._live, []
        return live

    def charge(self, usage: Usage) -> None:
        with self._lock:
            self._usage.append(usage)

    def save(self, step: Step) -> None:
        progress = Progress(number=self._saved, step=step, usage=self._take_usage())
        self._dispatcher.save(self.assignment.attempt_id, progress)
        self._saved += 1
        self.show("reset")

    def finish(self, outcome: Outcome) -> None:
        result = Result(number=self._saved, outcome=outcome, step=self.last_step, usage=self._take_usage())
        self._dispatcher.finish(self.assignment.attempt_id, result)

    def _take_usage(self) -> tuple[Usage, ...]:
        with self._lock:
            usage, self._usage = self._usage, []
        return tuple(usage)
