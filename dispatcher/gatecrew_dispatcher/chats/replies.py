"""Runs each turn on a thread of the dispatcher that took its message.

A person is waiting for it, so it is not queued, and after a crash it is theirs to resend.
"""

from collections.abc import Callable
from threading import Lock, Thread

from sqlalchemy import select

from gatecrew.errors import Conflict
from gatecrew.jobs.assignment import Assignment
from gatecrew.jobs.attempt import Attempt
from gatecrew.jobs.dispatcher import Identity
from gatecrew.jobs.outcomes import Outcome
from gatecrew.jobs.runner import Runner
from gatecrew.jobs.work import ChatWork
from gatecrew.red_lines import RedLines
from gatecrew_dispatcher.chats.desk import ChatDesk, Writing, renew_lease
from gatecrew_dispatcher.chats.models import Turn
from gatecrew_dispatcher.chats.room import ChatRoom
from gatecrew_dispatcher.chats.spending import presume_call, staff
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.usage.prices import published_prices
from gatecrew_dispatcher.users.models import Caller
from gatecrew_leader.chat import converse

MAX_STEPS = 30
_SLOTS = 4096  # The limit is each person's.


class Replies:
    def __init__(self, runtime: Runtime, place: str) -> None:
        self.closing = False
        self._runtime, self._place, self._since = runtime, place, now()
        self._desk = ChatDesk(runtime)
        self._runner = Runner(self._desk, Identity(name=f"leader@{place}", slots={"leader": _SLOTS}), self._perform)
        self._started = Lock()

    def answer(self, caller: Caller, ask: Callable[[Transaction], Turn]) -> Turn:
        """The message is kept even if there is no model to answer it."""
        self.cut_off_lost()
        settings = self._runtime.settings
        with self._runtime.write(caller) as tx:
            turn = ask(tx)
            turn.place = self._place
            try:
                instructions, models = staff(tx, turn)
            except Conflict as error:
                turn.status, turn.error = "failed", str(error)
                return tx.add(turn)
            renew_lease(tx, tx.add(turn))
        assignment = Assignment(
            attempt_id=turn.id,
            project_id=turn.project_id or "",
            work=ChatWork(),
            models=models,
            instructions=instructions,
            red_lines=RedLines(step_size=None),  # It would ask with a card, which only a job can wait for.
            limits=settings.limits.model_copy(update={"steps": min(MAX_STEPS, settings.max_steps)}),
            lease_seconds=settings.lease_seconds,
        )
        self._desk.take(Writing(caller, assignment, turn))
        if self._started.acquire(blocking=False):
            self._runner.start()
        Thread(target=self._runner.drain, args=("leader",), name="chat", daemon=True).start()
        return turn

    def cut_off_lost(self) -> None:
        """Ends the turns whose dispatcher has died. Whoever looks at a chat does it, so nothing has to sweep."""
        predecessors = (Turn.place == self._place) & (Turn.created_at < self._since)
        lost = select(Turn).where(Turn.lease_expires_at.is_not(None), (Turn.lease_expires_at < now()) | predecessors)
        lost = lost.where(Turn.id.not_in(list(self._desk.writing)))
        with self._runtime.read() as session:
            if not session.scalar(lost.limit(1)):
                return
        with self._runtime.write() as tx:
            for turn in tx.session.scalars(lost).all():
                presume_call(tx, turn)
                turn.lease_expires_at, turn.activity = None, ""
                turn.status = "cut_off" if turn.status == "running" else turn.status

    def stop(self) -> None:
        self._runner.stop()

    def _perform(self, attempt: Attempt) -> Outcome:
        for each in attempt.assignment.models:
            published_prices(each.endpoint.model, each.endpoint.base_url)  # Loaded here, not inside a transaction.
        writing = self._desk.writing[attempt.assignment.attempt_id]
        room = ChatRoom(self._runtime, writing.caller, writing.turn)
        return converse(attempt, room.situation(), room)
