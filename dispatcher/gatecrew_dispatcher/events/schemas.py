from datetime import datetime
from typing import Any

from gatecrew.jobs.dispatcher import Live
from gatecrew_dispatcher.jobs.models import JobKind
from gatecrew_dispatcher.web.fields import Output


class EventView(Output):
    id: int
    type: str
    """`subject.what`, such as `task.in_review`."""
    actor: str | None
    """The person who did it; unset for the system and its agents."""
    actor_id: str | None
    project_id: str | None
    iteration_id: str | None
    stage_id: str | None
    task_id: str | None
    data: dict[str, Any]
    created_at: datetime


class LiveView(Output):
    """What a running job is saying or printing, since its last saved step."""

    job_id: str
    project_id: str
    stage_id: str | None
    task_id: str | None
    job_kind: JobKind
    pieces: list[Live]
