"""Tells Celery that a queue has work. A message that is lost is repeated by the sweeper."""

import logging
from queue import SimpleQueue
from threading import Thread

from gatecrew.jobs.assignment import Queue
from gatecrew.jobs.broker import WORK_TASK, celery_app, queue_name

log = logging.getLogger(__name__)


class Publisher:
    """On a thread of its own, so that a broker that is down holds up no request."""

    def __init__(self, broker_url: str) -> None:
        self._app = celery_app(broker_url)
        self._pending: SimpleQueue[Queue | None] = SimpleQueue()
        Thread(target=self._publish_all, name="publisher", daemon=True).start()

    def publish(self, queue: Queue) -> None:
        self._pending.put(queue)

    def stop(self) -> None:
        self._pending.put(None)

    def _publish_all(self) -> None:
        while queue := self._pending.get():
            try:
                self._app.send_task(WORK_TASK, (queue,), queue=queue_name(queue), ignore_result=True)
            except Exception as error:
                log.warning("The broker took no message (%s); jobs wait in the database until it does", error)
                while not self._pending.empty():
                    if not self._pending.get():
                        return
