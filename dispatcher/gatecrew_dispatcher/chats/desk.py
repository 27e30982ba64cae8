"""The dispatcher as the agent loop sees it during a chat's turn. The turn's row stands in for job and attempt."""

import time
from dataclasses import dataclass, field
from datetime import timedelta
from threading import Lock

from gatecrew.errors import Conflict, Stopped
from gatecrew.granted_tools import ToolAnswer, ToolRequest
from gatecrew.jobs.assignment import Assignment
from gatecrew.jobs.dispatcher import CallRequest, Claim, Heartbeat, Live, Permit, Progress, Result
from gatecrew.jobs.outcomes import Failed, Suspended
from gatecrew_dispatcher.budgets.permits import Reached, reserve_call
from gatecrew_dispatcher.chats.models import Turn
from gatecrew_dispatcher.chats.spending import record_calls
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.outages import naming_outages
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.users.models import Caller

SAVE_SECONDS = 0.15


@dataclass
class Writing:
    """A reply in the making."""

    caller: Caller
    assignment: Assignment
    turn: Turn
    """As it was last saved, which still says who pays if the chat is deleted meanwhile."""
    said: dict[int, str] = field(default_factory=dict)
    """The text of each step that has ended."""
    live: str | None = ""
    """None from the end of a step to its `reset`: pieces that come between are in `said` already."""
    activity: str = ""

    @property
    def reply(self) -> str:
        return "\n\n".join(filter(None, [*self.said.values(), self.live]))

    def hear(self, piece: Live) -> None:
        if piece.kind == "reset":
            self.live = ""
        elif piece.kind != "text":
            self.activity = piece.text
        elif self.live is not None:
            self.live, self.activity = self.live + piece.text, ""


class ChatDesk:
    def __init__(self, runtime: Runtime) -> None:
        self.writing: dict[str, Writing] = {}
        self._runtime = runtime
        self._unclaimed: list[Assignment] = []
        self._lock = Lock()
        self._saved = 0.0

    def take(self, writing: Writing) -> None:
        with self._lock:
            self.writing[writing.turn.id] = writing
            self._unclaimed.append(writing.assignment)

    def claim(self, claim: Claim) -> Assignment | None:
        with self._lock:
            return self._unclaimed.pop() if self._unclaimed else None

    @naming_outages()
    def heartbeat(self, beat: Heartbeat) -> list[str]:
        """The text is saved as it comes, so that any dispatcher can stream it and a restart keeps it."""
        with self._lock:
            held = {turn_id: self.writing[turn_id] for turn_id in beat.attempts if turn_id in self.writing}
            for turn_id, writing in held.items():
                for piece in beat.attempts[turn_id]:
                    writing.hear(piece)
        if not held or time.monotonic() < self._saved + SAVE_SECONDS:
            return []
        ended, self._saved = [], time.monotonic()
        with self._runtime.write() as tx:
            for turn_id, writing in held.items():
                if (turn := tx.session.get(Turn, turn_id)) and turn.status == "running":
                    turn.reply, turn.activity = writing.reply, writing.activity
                    renew_lease(tx, turn)
                else:
                    ended.append(turn_id)
        return ended

    @naming_outages()
    def permit(self, attempt_id: str, request: CallRequest) -> Permit:
        """Where a job would wait for a budget to be raised, a reply fails: the person is there, and can resend."""
        with self._runtime.write() as tx:
            turn = self._record(tx, attempt_id, request)
            answer = reserve_call(tx, turn, request) if turn else None
        if not turn:
            raise Stopped
        if isinstance(answer, Reached):
            raise Conflict(answer.budget.refusal(answer.wanted))
        if not answer:
            raise Conflict(f"The model {request.model} is no longer available.", "Resend the message.")
        return answer

    @naming_outages()
    def save(self, attempt_id: str, progress: Progress) -> None:
        with self._runtime.write() as tx:
            self._record(tx, attempt_id, progress)

    def call_tool(self, attempt_id: str, request: ToolRequest) -> ToolAnswer:
        return ToolAnswer(outcome="refused", text="The leader is granted no tools.")

    @naming_outages()
    def finish(self, attempt_id: str, result: Result) -> None:
        writing = self.writing[attempt_id]
        with self._runtime.write() as tx:
            if turn := self._record(tx, attempt_id, result):
                turn.reply, turn.activity = writing.reply, ""
                match result.outcome:
                    case Suspended(reason=""):
                        turn.status = "cut_off"
                    case Failed(error=error) | Suspended(reason=error):
                        turn.status, turn.error = "failed", error
                    case _:
                        turn.status = "done"
            writing.turn.lease_expires_at = None
        del self.writing[attempt_id]

    def _record(self, tx: Transaction, turn_id: str, progress: Progress) -> Turn | None:
        """Returns the turn if it is still running. What it spent counts either way."""
        writing, turn = self.writing[turn_id], tx.session.get(Turn, turn_id)
        writing.turn = turn or writing.turn
        record_calls(tx, writing.turn, progress.usage)
        if step := progress.step:
            with self._lock:
                writing.said, writing.live = (
                    writing.said | {progress.number: "" if step.note else step.reply.text},
                    None,
                )
        return turn if turn and turn.status == "running" else None


def renew_lease(tx: Transaction, turn: Turn) -> None:
    turn.lease_expires_at = now() + timedelta(seconds=tx.runtime.settings.lease_seconds)
