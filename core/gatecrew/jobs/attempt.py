"""One leased try at a job, from the side of whoever does it."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from itertools import chain, repeat
from threading import Event, Lock, Thread
from typing import Any, TypeVar

from gatecrew.errors import Outage, Stopped
from gatecrew.granted_tools import ToolAnswer, ToolRequest, ToolUse
from gatecrew.isolation import Refusal
from gatecrew.jobs.assignment import Assignment, Heard, Staffed, Step
from gatecrew.jobs.dispatcher import MOST_REFUSALS, CallRequest, Dispatcher, Live, LiveKind, Permit, Progress, Result
from gatecrew.jobs.outcomes import Outcome
from gatecrew.model.messages import Usage
from gatecrew.skills import UnusableSkill

Message = TypeVar("Message", bound=Progress)
Answer = TypeVar("Answer")
# Long enough to ride out a restart of the dispatcher or its database without leaving the workspace.
PATIENCE_SECONDS = 60
RETRY_SECONDS = 0.5


class Attempt:
    def __init__(self, assignment: Assignment, dispatcher: Dispatcher, on_news: Callable[[], None]) -> None:
        self.assignment = assignment
        self.stop = Event()
        self.deadline = time.monotonic() + assignment.limits.seconds
        self.last_step: Step | None = None
        """Saved with the next request for a permit, or with the outcome, so that no attempt resumes after its end."""
        self._dispatcher = dispatcher
        self._on_news = on_news
        self._saved = len(assignment.steps)
        self._permit: Permit | None = None
        self._lock = Lock()
        self._live: list[Live] = []
        self._usage: list[Usage] = []
        self._refusals: list[Refusal] = []
        self._tool_uses: list[ToolUse] = []
        self._unusable_skills: list[UnusableSkill] = []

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

    def refuse(self, refusal: Refusal) -> None:
        """Goes on record with the step."""
        if len(self._refusals) < MOST_REFUSALS:
            self._refusals.append(refusal)

    def audit(self, use: ToolUse) -> None:
        """For a granted tool that ran on the worker. It goes on record with the next message."""
        self._tool_uses.append(use)

    def report_skills(self, unusable: Sequence[UnusableSkill]) -> None:
        self._unusable_skills += unusable

    def reserve(self, staffed: Staffed, input_tokens: int, output_tokens: int) -> tuple[Heard, ...]:
        """Returns any unread notes when the call may be made. At a budget, the dispatcher suspends the job."""
        pauses = chain((0.05, 0.1, 0.2), repeat(0.4))
        while True:
            request = CallRequest(
                number=self._saved,
                step=self.last_step,
                **self._take_untold(),
                model=staffed.endpoint.model,
                model_id=staffed.model_id,
                input_tokens=input_tokens,
                output_tokens=output_tokens,
            )
            earlier, self._permit = self._permit, self._insist(self._dispatcher.permit, request)
            if self.last_step:
                self._saved, self.last_step = self._saved + 1, None
                self.show("reset")
            if self._permit.verdict == "go":
                return self._permit.notes
            if self._permit.reason and self._permit != earlier:
                self.show("notice", self._permit.reason)
            if self._permit.verdict == "suspended" or self.stop.wait(pause := next(pauses)):
                raise Stopped
            self.deadline += pause  # Waiting for a turn is not the agent's time.

    def release(self) -> None:
        """Otherwise the next message does it, which may be a long command away."""
        if self._permit and self._permit.limited:
            with suppress(Outage):
                self._tell(self._dispatcher.save, Progress(number=self._saved, usage=self._take_usage()))

    def keep(self, step: Step) -> None:
        """Saves it now, and not with the next request for a permit."""
        self._insist(self._dispatcher.save, Progress(number=self._saved, step=step, **self._take_untold()))
        self._saved, self.last_step = self._saved + 1, None
        self.show("reset")

    def call_tool(self, request: ToolRequest) -> ToolAnswer:
        """It is not sent again after an outage, since it may have had its effect."""
        answer: Future[ToolAnswer] = Future()

        def call() -> None:
            try:
                answer.set_result(self._dispatcher.call_tool(self.assignment.attempt_id, request))
            except Outage:
                answer.set_result(ToolAnswer(outcome="unreachable", text="The call was cut off, and may have run."))
            except Exception as error:
                answer.set_exception(error)

        Thread(target=call, name="tool-call", daemon=True).start()
        while not wait([answer], 0.05).done:
            if self.stop.is_set():
                raise Stopped
        return answer.result()

    def finish(self, outcome: Outcome) -> None:
        """May be repeated after an outage."""
        result = Result(number=self._saved, outcome=outcome, step=self.last_step, **self._take_untold())
        self._tell(self._dispatcher.finish, result)

    def _insist(self, send: Callable[[str, Message], Answer], message: Message) -> Answer:
        began, deadline = time.monotonic(), self.deadline
        while True:
            try:
                return self._tell(send, message)
            except Outage:
                if time.monotonic() > began + PATIENCE_SECONDS or self.stop.wait(RETRY_SECONDS):
                    raise
                self.deadline = deadline + time.monotonic() - began  # An outage is not the agent's time.
                message = message.model_copy(update=self._take_untold())

    def _tell(self, send: Callable[[str, Message], Answer], message: Message) -> Answer:
        try:
            return send(self.assignment.attempt_id, message)
        except Outage:
            # They go with the next message. If usage had arrived after all, its id keeps it from counting twice.
            for usage in message.usage:
                self.charge(usage)
            for refusal in message.refusals:
                self.refuse(refusal)
            self._tool_uses += message.tool_uses
            self.report_skills(message.unusable_skills)
            raise

    def _take_untold(self) -> dict[str, Any]:
        refusals, self._refusals = self._refusals, []
        uses, self._tool_uses = self._tool_uses, []
        skills, self._unusable_skills = self._unusable_skills, []
        told = {"refusals": tuple(refusals), "tool_uses": tuple(uses), "unusable_skills": tuple(skills)}
        return {"usage": self._take_usage(), **told}

    def _take_usage(self) -> tuple[Usage, ...]:
        with self._lock:
            usage, self._usage = self._usage, []
        return tuple(usage)
