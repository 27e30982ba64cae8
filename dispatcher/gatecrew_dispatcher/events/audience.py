"""Which events a person may see: those of their projects, and outside projects their own, or all for an admin."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, true

from gatecrew_dispatcher.access import projects_of
from gatecrew_dispatcher.events.hub import Frame
from gatecrew_dispatcher.events.models import Event
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.users.tokens import authenticate

# After one of these, who is listening and what they may see is looked up again.
ACCESS_EVENTS = ("member.", "project.created", "project.deleted", "user.changed", "user.password", "token.revoked")


def visible_to(caller: Caller) -> ColumnElement[bool]:
    outside = Event.project_id.is_(None) & (true() if caller.is_admin else Event.actor_id == caller.id)
    return Event.project_id.in_(projects_of(caller)) | outside


@dataclass(frozen=True)
class Audience:
    """The same rule for a stream, where it has to be decided without a query."""

    caller: Caller
    projects: frozenset[str]

    @classmethod
    def of(cls, runtime: Runtime, token: str | None) -> "Audience":
        caller = authenticate(runtime, token)
        with runtime.read() as session:
            return cls(caller, frozenset(session.scalars(projects_of(caller))))

    def sees(self, frame: Frame) -> bool:
        if frame.project_id:
            return frame.project_id in self.projects
        return self.caller.is_admin or bool(frame.event and frame.event.actor_id == self.caller.id)
