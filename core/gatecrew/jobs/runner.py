"""Claims jobs into free slots, keeps their leases alive and reports how they end."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from threading import Condition, Event, Thread

from gatecrew.errors import GatecrewError, Stopped
from gatecrew.jobs.attempt import Attempt
from gatecrew.jobs.dispatcher import Claim, Dispatcher, Heartbeat, Identity
from gatecrew.jobs.outcomes import Failed, Outcome, Suspended
from gatecrew.jobs.work import Assignment, Queue
from gatecrew.model.faults import RateLimited

log = logging.getLogger(__name__)

# Far shorter than any lease, because the answer to a heartbeat is also how a cancellation arrives.
HEARTBEAT_SECONDS = 0.5
IDLE_HEARTBEAT_SECONDS = 10
LIVE_SECONDS = 0.05


class DispatcherUnreachable(GatecrewError):
    code = "dispatcher_unreachable"


class Runner:
    def __init__(self, dispatcher: Dispatcher, identity: Identity, perform: Callable[[Attempt], Outcome]) -> None:
        self._dispatcher = dispatcher
        self._identity = identity
        self._perform = perform
        self._state = Condition()
        self._busy: Counter[Queue] = Counter()
        self._missed: set[Queue] = set()
        self._attempts: dict[str, Attempt] = {}
        self._news = Event()
        self._closing = Event()

    def start(self) -> None:
        Thread(target=self._keep_leases, name="heartbeat", daemon=True).start()

    def stop(self) -> None:
        """Hand every running job back, to be resumed from its last step."""
        with self._state:
            self._closing.set()
            for attempt in self._attempts.values():
                attempt.stop.set()
            self._state.wait_for(lambda: not self._busy.total(), timeout=10)
        self._news.set()

    def drain(self, queue: Queue) -> None:
        """Work through a queue in one slot. With no slot free it returns at once: the next free one will look."""
        with self._state:
            if self._busy[queue] >= self._identity.slots.get(queue, 0):
                self._missed.add(queue)
                return
            self._busy[queue] += 1
        while True:
            worked = self._work_once(queue)
            with self._state:
                if self._closing.is_set() or not (worked or queue in self._missed):
                    self._busy[queue] -= 1
                    self._state.notify_all()
                    return
                self._missed.discard(queue)

    def _work_once(self, queue: Queue) -> bool:
        try:
            if self._closing.is_set() or not (job := self._dispatcher.claim(Claim(worker=self._identity, queue=queue))):
                return False
            self._run(job)
        except DispatcherUnreachable as error:
            log.warning("%s", error)
            return False
        except Exception:
            log.exception("A job of the %s queue could not be claimed or reported; it will be retried", queue)
            return False
        return True

    def _run(self, assignment: Assignment) -> None:
        attempt = Attempt(assignment, self._dispatcher, self._news.set)
        with self._state:
            self._attempts[assignment.attempt_id] = attempt
            if self._closing.is_set():
                attempt.stop.set()
        try:
            attempt.finish(self._outcome_of(attempt))
        finally:
            with self._state:
                del self._attempts[assignment.attempt_id]

    def _outcome_of(self, attempt: Attempt) -> Outcome:
        try:
            return self._perform(attempt)
        except (Stopped, DispatcherUnreachable):
            return Suspended()
        except RateLimited as limit:
            return Suspended(reason=limit.message, seconds=limit.wait or 0)
        except GatecrewError as error:
            return Failed(error=str(error))
        except Exception as error:
            log.exception("Attempt %s failed unexpectedly", attempt.assignment.attempt_id)
            return Failed(error=f"{self._identity.name} failed unexpectedly ({error!r}). Its log has the details.")

    def _keep_leases(self) -> None:
        last_beat = float("-inf")
        while not self._closing.wait(LIVE_SECONDS):
            with self._state:
                attempts = dict(self._attempts)
            if attempts or time.monotonic() - last_beat > IDLE_HEARTBEAT_SECONDS:
                last_beat = time.monotonic()
                self._beat(attempts, last_beat)
            self._news.wait(HEARTBEAT_SECONDS)
            self._news.clear()

    def _beat(self, attempts: dict[str, Attempt], now: float) -> None:
        live = {attempt_id: attempt.take_live() for attempt_id, attempt in attempts.items()}
        try:
            ended = self._dispatcher.heartbeat(Heartbeat(worker=self._identity, attempts=live))
        except Exception as error:
            log.warning("The heartbeat failed: %s", error)
            # Past its lease the job may be someone else's, so this worker must spend nothing more on it.
            ended = [
                key for key, attempt in attempts.items() if now - attempt.renewed > attempt.assignment.lease_seconds
            ]
        else:
            for attempt in attempts.values():
                attempt.renewed = now
        for attempt_id in ended:
            attempts[attempt_id].stop.set()
