"""Log lines, as text or JSON, that name the project, task and attempt they are about."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

LogFormat = Literal["text", "json"]
Ids = Mapping[str, str]
current_ids: ContextVar[Ids | None] = ContextVar("current_ids", default=None)
_PACKAGES = ("gatecrew", "gatecrew_dispatcher", "gatecrew_leader", "gatecrew_worker")


def attempt_ids(project_id: str, task_id: str | None, attempt_id: str) -> Ids:
    return {"project_id": project_id, **({"task_id": task_id} if task_id else {}), "attempt_id": attempt_id}


@contextmanager
def logging_about(ids: Ids) -> Iterator[None]:
    """An exception takes the ids along, since it is usually logged further out."""
    token = current_ids.set(ids)
    try:
        yield
    except Exception as error:
        vars(error).setdefault("log_ids", ids)
        raise
    finally:
        current_ids.reset(token)


def start_logging(form: LogFormat, level: int) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_add_ids)
    handler.setFormatter(_json_lines() if form == "json" else _TextLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    for package in _PACKAGES:
        logging.getLogger(package).setLevel(level)


def _add_ids(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    vars(record).update(getattr(error, "log_ids", None) or current_ids.get() or {})
    return True


class _TextLines(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def formatMessage(self, record: logging.LogRecord) -> str:
        names = [name for name in ("project_id", "task_id", "attempt_id") if hasattr(record, name)]
        return " ".join([super().formatMessage(record), *(f"{name}={getattr(record, name)}" for name in names)])


def _json_lines() -> logging.Formatter:
    from pythonjsonlogger.json import JsonFormatter

    names = {"levelname": "level", "name": "logger", "exc_info": "exception"}
    return JsonFormatter(["levelname", "name", "message"], rename_fields=names, timestamp="time")
