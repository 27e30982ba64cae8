"""Which events a person may see: their projects', and outside projects their own, or an admin's organisation's."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement

from gatecrew_dispatcher.access import projects_by_user, projects_of
from gatecrew_dispatcher.events.hub import Frame
from gatecrew_dispatcher.events.models import Event
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.users.tokens import callers_of

# After one of these, who is listening and what they may see is looked up again.
ACCESS_EVENTS = (
    "member.",
    "project.created",
    "project.deleted",
    "user.changed",
    "user.password",
    "token.revoked",
    "organisation.suspended",
)


def scopes_of(caller: Caller) -> tuple[ColumnElement[bool], ColumnElement[bool]]:
    whose = Event.tenant_id == caller.tenant_id if caller.is_admin else Event.actor_id == caller.id
    outside = Event.project_id.is_(None) & (whose)
    return Event.project_id.in_(projects_of(caller)), outside


@dataclass(frozen=True)
class Audience:
    """The same rule for a stream, where it has to be decided without a query."""

    caller: Caller
    projects: frozenset[str]

    def sees(self, frame: Frame) -> bool:
        if frame.project_id:
            return frame.project_id in self.projects
        if self.caller.is_admin:
            return frame.tenant_id == self.caller.tenant_id
        return bool(frame.event and frame.event.actor_id == self.caller.id)


def audiences_of(runtime: Runtime, tokens: Sequence[str]) -> list[Audience | None]:
    """Every open stream asks at the same moment. Unset for a token that is no longer valid."""
    with runtime.read() as session:
        callers = callers_of(runtime, session.connection(), tokens)
        projects = projects_by_user(session, {caller.id for caller in callers.values()})
    return [Audience(caller, projects[caller.id]) if (caller := callers.get(token)) else None for token in tokens]
