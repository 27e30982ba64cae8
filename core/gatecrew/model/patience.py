"""Rides out a provider's passing faults."""

import random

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
                return self._model.complete(request, listener)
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
