"""Tries what a server on this machine would need, without creating or migrating its data."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any, Literal

from kombu.exceptions import OperationalError
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from gatecrew.errors import GatecrewError
from gatecrew.git.command import require_recent_git
from gatecrew.jobs.broker import IN_PROCESS, reach_broker
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.trial import try_model
from gatecrew.settings import CommonSettings, load_settings
from gatecrew.text import one_line
from gatecrew_dispatcher.database.engine import Database
from gatecrew_dispatcher.database.migrate import is_up_to_date
from gatecrew_dispatcher.keys import Keys
from gatecrew_dispatcher.providers.choice import endpoint_of, environment_endpoint
from gatecrew_dispatcher.providers.models import Model, ModelAssignment
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.settings import Settings
from gatecrew_worker.sandbox import Command
from gatecrew_worker.settings import WorkerSettings, sandbox_for

_CHECK_DATA = "Check GATECREW_HOME and GATECREW_DATABASE_URL."


@dataclass(frozen=True)
class Finding:
    name: str
    status: Literal["ok", "warning", "failed"]
    detail: str
    remedy: str = ""


class _Installation(Runtime):
    """Enough of a runtime to name its models. The real one would create the home folder and the key."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def endpoint(self, model: Model) -> Endpoint:
        if not (file := self.settings.key_file).exists():
            raise GatecrewError(f"{file} is missing, so saved keys cannot be read.", "Check GATECREW_HOME.")
        self.keys = Keys(file)
        return endpoint_of(self, model.provider, model)


def check_up(sandbox_choice: dict[str, Any]) -> Iterator[Finding]:
    assigned: list[Model] = []
    yield _tried("git", lambda: Finding("git", "ok", f"Version {require_recent_git()}."))
    yield _tried("sandbox", lambda: _sandbox(load_settings(WorkerSettings, **sandbox_choice)))
    try:
        settings = load_settings(Settings)
    except GatecrewError as error:
        yield Finding("settings", "failed", error.message, error.remedy)
        return
    yield _tried("database", lambda: _database(settings, assigned))
    yield _broker(settings)
    installation = _Installation(settings)
    if endpoint := environment_endpoint(installation):
        yield _model(lambda: endpoint, "Check GATECREW_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY.")
    elif not assigned:
        remedy = "Set GATECREW_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY, or see `gatecrew provider add --help`."
        yield Finding("model", "failed", "No model is configured; only `gatecrew demo` will work.", remedy)
    for model in assigned:
        remedy = "Correct it with `gatecrew provider edit`, or assign another model."
        yield _tried("model", partial(_model, partial(installation.endpoint, model), remedy))


def _tried(name: str, check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except GatecrewError as error:
        return Finding(name, "failed", error.message, error.remedy)
    except (SQLAlchemyError, OSError, ValueError) as error:
        return Finding(name, "failed", one_line(str(getattr(error, "orig", error)), 300), _CHECK_DATA)


def _sandbox(settings: WorkerSettings) -> Finding:
    sandbox = sandbox_for(settings)
    with TemporaryDirectory(prefix="gatecrew-doctor-") as folder:
        command = Command("echo ready > probe && cat probe", Path(folder).resolve(), timeout=30)
        result = sandbox.run(command, Event(), lambda _: None)
    if result.exit_code or "ready" not in result.output:
        detail = f"{sandbox.name} could not run a command: {one_line(result.output, 300)}"
        return Finding("sandbox", "failed", detail, "Choose another with GATECREW_SANDBOX; see docs/sandbox.md.")
    if settings.sandbox == "none":
        detail = f"Commands run unconfined. {sandbox.limits}".strip()
        return Finding("sandbox", "warning", detail, "Leave out --unconfined and GATECREW_SANDBOX=none.")
    return Finding("sandbox", "ok", f"{sandbox.name} ran a command. {sandbox.limits}".strip())


def _database(settings: Settings, assigned: list[Model]) -> Finding:
    """Adds the models that are in use to `assigned`."""
    nearest = next(folder for folder in (settings.home, *settings.home.parents) if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return Finding("database", "failed", f"{nearest} is not a folder that you may write to.", _CHECK_DATA)
    os.environ.setdefault("PGCONNECT_TIMEOUT", "10")
    database = Database(settings.database_url, settings.home)
    url = database.engine.url
    place = f"SQLite at {url.database}" if database.is_sqlite else f"PostgreSQL database {url.database}"
    if database.is_sqlite and not (file := Path(url.database or "")).exists():
        if file.parent != settings.home and not file.parent.is_dir():
            return Finding("database", "failed", f"There is no folder {file.parent}.", _CHECK_DATA)
        return Finding("database", "ok", f"{place} will be created by `gatecrew serve`.")
    with database.read() as session:
        if not is_up_to_date(session.connection()):
            return Finding("database", "ok", f"{place} answers, and will be migrated by `gatecrew serve`.")
        assigned += session.scalars(select(Model).where(Model.id.in_(select(ModelAssignment.model_id))))
    return Finding("database", "ok", f"{place} is up to date.")


def _broker(settings: CommonSettings) -> Finding:
    if settings.broker_url == IN_PROCESS:
        return Finding("broker", "ok", "In-process.")
    try:
        reach_broker(settings.broker_url)
    except (OperationalError, ValueError) as error:
        return Finding("broker", "failed", one_line(str(error), 300), "Start Redis, or check GATECREW_BROKER_URL.")
    return Finding("broker", "ok", "Redis answers.")


def _model(find_endpoint: Callable[[], Endpoint], remedy: str) -> Finding:
    endpoint = find_endpoint()
    trial = try_model(endpoint)
    if not trial.problems:
        return Finding("model", "ok", f"{endpoint.model} streams and calls tools ({trial.seconds:.1f} s).")
    detail = f"{endpoint.model}: {' '.join(trial.problems)}"
    if not trial.answers:
        return Finding("model", "failed", detail, remedy)
    return Finding("model", "warning" if trial.calls_tools else "failed", detail, "Choose a model that can.")
