"""The Celery worker. Embedded or separate, it is the same one."""

import shutil
from threading import Thread

from gatecrew.jobs.broker import WORK_TASK, celery_app, queue_name
from gatecrew.jobs.dispatcher import Dispatcher, Heartbeat, Identity, Objects
from gatecrew.jobs.runner import Runner
from gatecrew.jobs.work import Queue
from gatecrew_worker.performer import Performer
from gatecrew_worker.sandbox import Sandbox
from gatecrew_worker.settings import WorkerSettings

# Threads that are always free to take a message off the broker.
_SPARE_THREADS = 2
_TOOLCHAINS = (
    "python3",
    "uv",
    "node",
    "npm",
    "pnpm",
    "go",
    "cargo",
    "java",
    "mvn",
    "ruby",
    "php",
    "dotnet",
    "cc",
    "make",
)


class Worker:
    def __init__(
        self,
        settings: WorkerSettings,
        sandbox: Sandbox,
        dispatcher: Dispatcher,
        objects: Objects,
        *,
        name: str,
        slots: int,
    ) -> None:
        capacity: dict[Queue, int] = {"agents": slots, "checks": settings.check_slots}
        identity = Identity(
            name=name, slots=capacity, sandbox=sandbox.name, programs=tuple(filter(shutil.which, _TOOLCHAINS))
        )
        dispatcher.heartbeat(Heartbeat(worker=identity, attempts={}))  # A wrong token or address shows at once.
        performer = Performer(settings, sandbox, objects, name=name, slots=slots)
        self.forget = performer.forget
        self._runner = runner = Runner(dispatcher, identity, performer.perform)
        app = celery_app(settings.broker_url)
        app.set_default()  # The pool's threads look tasks up in the default application.

        def work(queue: Queue) -> None:
            runner.drain(queue)

        app.task(name=WORK_TASK, shared=False, lazy=False)(work)
        self._celery = app.WorkController(
            hostname=name,
            pool_cls="threads",
            concurrency=sum(capacity.values()) + _SPARE_THREADS,
            queues=[queue_name(queue) for queue in capacity],
            without_heartbeat=True,
            without_gossip=True,
            without_mingle=True,
        )

    def start(self) -> None:
        self._runner.start()
        Thread(target=self._celery.start, name="celery", daemon=True).start()

    def stop(self) -> None:
        self._runner.stop()
        self._celery.stop()
