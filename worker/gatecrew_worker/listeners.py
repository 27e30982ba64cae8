"""The two ways in which a worker hears that a queue has work."""

from collections.abc import Callable
from threading import Event, Thread

from gatecrew.errors import GatecrewError
from gatecrew.jobs.assignment import Queue
from gatecrew.jobs.broker import WORK_TASK, celery_app, queue_name
from gatecrew.jobs.dispatcher import Claim
from gatecrew.jobs.runner import Runner

WaitForWork = Callable[[Claim], int]
"""Returns how many jobs there are to claim, as soon as there are any, or 0 after a while."""
# Threads that are always free to take a message off the broker.
_SPARE_THREADS = 2
_PAUSE_SECONDS = 0.2


class BrokerListener:
    def __init__(self, runner: Runner, broker_url: str) -> None:
        app = celery_app(broker_url)
        app.set_default()  # The pool's threads look tasks up in the default application.

        def work(queue: Queue) -> None:
            runner.drain(queue)

        app.task(name=WORK_TASK, shared=False, lazy=False)(work)
        identity = runner.identity
        self._celery = app.WorkController(
            hostname=identity.name,
            pool_cls="threads",
            concurrency=sum(identity.slots.values()) + _SPARE_THREADS,
            queues=[queue_name(queue) for queue in identity.slots],
            without_heartbeat=True,
            without_gossip=True,
            without_mingle=True,
        )

    def start(self) -> None:
        Thread(target=self._celery.start, name="celery", daemon=True).start()

    def stop(self) -> None:
        self._celery.stop()


class HttpListener:
    def __init__(self, runner: Runner, wait_for_work: WaitForWork) -> None:
        self._runner, self._wait_for_work = runner, wait_for_work
        self._closing = Event()

    def start(self) -> None:
        for queue in self._runner.identity.slots:
            Thread(target=self._listen, args=(queue,), name=f"waiting-{queue}", daemon=True).start()

    def stop(self) -> None:
        self._closing.set()

    def _listen(self, queue: Queue) -> None:
        while not self._closing.wait(_PAUSE_SECONDS):
            if not (free := self._runner.free_slots(queue)):
                continue
            try:
                waiting = self._wait_for_work(Claim(worker=self._runner.identity, queue=queue))
            except GatecrewError:  # The heartbeat meets the same fault, and tells of it.
                self._closing.wait(1)
                continue
            for _ in range(min(waiting, free)):
                Thread(target=self._runner.drain, args=(queue,), name=queue, daemon=True).start()
