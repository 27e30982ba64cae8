"""Rides out a provider's passing faults, and stays interruptible while it waits."""

import random
from concurrent.futures import Future, wait
from contextvars import copy_context
from threading import Thread

from gatecrew.errors import Stopped
from gatecrew.model.faults import ModelFault, PassingFault, RateLimited
from gatecrew.model.messages import Listener, Model, Reply, Request

TRIES = 5
FIRST_WAIT_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 30


class PatientModel:
    """Raises `RateLimited` for a wait so long that the job should give up its slot."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def complete(self, request: Request, listener: Listener) -> Reply:
        tries = 0
        while True:
            try:
                return self._interruptibly(request, listener)
            except PassingFault as fault:
                tries += 1
                pause = fault.wait or FIRST_WAIT_SECONDS * 2 ** (tries - 1) * random.uniform(1, 1.25)
                if pause > LONGEST_WAIT_SECONDS or (tries == TRIES and isinstance(fault, RateLimited)):
                    raise RateLimited(fault.message, wait=max(pause, LONGEST_WAIT_SECONDS)) from None
                if tries == TRIES:
                    raise ModelFault(fault.message, f"It failed {TRIES} times; retry when it is back.") from None
                listener.on_retry(f"{fault.message} Trying again in {pause:.0f} s.")
                if listener.stop.wait(pause):
                    raise Stopped from None

    def _interruptibly(self, request: Request, listener: Listener) -> Reply:
        """A blocked read cannot be interrupted, so it happens on a thread that can be left behind."""
        future: Future[Reply] = Future()

        def call() -> None:
            try:
                future.set_result(self._model.complete(request, listener))
            except Exception as error:
                future.set_exception(error)

        Thread(target=copy_context().run, args=[call], name="model-call", daemon=True).start()
        while True:
            done = wait([future], timeout=0.1).done
            listener.raise_if_over()
            if done:
                return future.result()
