"""Whether each part can do its job. Anyone may ask, so a fault's own words, which name hosts, go only to the log."""

import logging
import shutil
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from tempfile import TemporaryFile
from threading import Lock
from typing import Literal

from sqlalchemy import select

from gatecrew.jobs.broker import IN_PROCESS, reach_broker
from gatecrew.text import one_line
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Organisation
from gatecrew_dispatcher.web.fields import Output
from gatecrew_dispatcher.workers.presence import online_slots

log = logging.getLogger(__name__)
PartName = Literal["database", "broker", "data", "workers"]
Status = Literal["ok", "warning", "failed"]
Finding = tuple[Status, str]
ANSWER_SECONDS = 3


class Part(Output):
    name: PartName
    status: Status
    detail: str


class Readiness(Output):
    ready: bool
    failing: list[PartName]
    parts: list[Part]


# Workers only ever warn: they reach the dispatcher through the balancer that would take it out of service.
_FAULTS: dict[PartName, Finding] = {
    "database": ("failed", "It does not answer."),
    "broker": ("failed", "Redis does not answer."),
    "data": ("failed", "The data folder cannot be written."),
    "workers": ("warning", "Unknown while the database does not answer."),
}


class Probes:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._probes: dict[PartName, Callable[[], Finding]] = {
            "database": self._database,
            "broker": self._broker,
            "data": self._data,
            "workers": self._workers,
        }
        self._threads = ThreadPoolExecutor(len(self._probes), thread_name_prefix="readiness")
        self._latest: dict[PartName, Future[Finding]] = {}
        self._logged: dict[PartName, str] = {}
        self._lock = Lock()

    def readiness(self) -> Readiness:
        with self._lock:
            for name, probe in self._probes.items():
                # A probe that hangs is shared by later callers, so that they do not pile up behind it.
                if name not in self._latest or self._latest[name].done():
                    self._latest[name] = self._threads.submit(probe)
            asked = dict(self._latest)
        wait(asked.values(), ANSWER_SECONDS)
        parts = [self._part(name, answer) for name, answer in asked.items()]
        failing = [part.name for part in parts if part.status == "failed"]
        return Readiness(ready=not failing, failing=failing, parts=parts)

    def _part(self, name: PartName, answer: Future[Finding]) -> Part:
        try:
            status, detail = answer.result(timeout=0)
            self._logged.pop(name, None)
        except Exception as error:
            status, detail = _FAULTS[name]
            cause = one_line(str(error), 300) or f"no answer within {ANSWER_SECONDS} s"
            if status == "failed" and self._logged.get(name) != cause:
                self._logged[name] = cause
                log.warning("Not ready because of the %s: %s", name, cause)
        return Part(name=name, status=status, detail=detail)

    def _database(self) -> Finding:
        with self._runtime.read() as session:
            session.scalar(select(Organisation.id).limit(1))
        return "ok", "It answers."

    def _broker(self) -> Finding:
        if (url := self._runtime.settings.broker_url) == IN_PROCESS:
            return "ok", "In-process."
        reach_broker(url)
        return "ok", "Redis answers."

    def _data(self) -> Finding:
        settings = self._runtime.settings
        free = shutil.disk_usage(settings.home).free // 2**20
        if free < settings.min_free_mib:
            return "failed", f"Only {free} MiB are free."
        with TemporaryFile(dir=settings.home, buffering=0) as file:
            file.write(b"\n")
        return "ok", f"{free} MiB are free."

    def _workers(self) -> Finding:
        with self._runtime.read() as session:
            slots = online_slots(session)["agents"]
        return (
            ("ok", f"Slots for agents: {slots}.")
            if slots
            else ("warning", "None that takes tasks is online, so they wait.")
        )
