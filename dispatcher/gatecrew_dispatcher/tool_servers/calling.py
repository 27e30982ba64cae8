"""Makes agents' calls in the dispatcher, so that no worker holds a server's secrets or decides what is granted."""

import time
from threading import Lock
from typing import TYPE_CHECKING

from sqlalchemy import select

from gatecrew.errors import Conflict, Stopped
from gatecrew.granted_tools import ToolAnswer, ToolRequest, ToolUse
from gatecrew_dispatcher.calls.acting import acting_role
from gatecrew_dispatcher.jobs.models import Attempt
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.tool_servers.grants import offered_tools, servers_named
from gatecrew_dispatcher.tool_servers.target import Target

if TYPE_CHECKING:
    from gatecrew_dispatcher.tool_servers.connection import Connection


class ToolCalls:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._lock = Lock()
        self._connections: dict[tuple[str, str], Connection] = {}

    def make(self, attempt: Attempt, request: ToolRequest) -> ToolAnswer:
        began = time.monotonic()
        answer = self._answer(attempt, request)
        seconds = round(time.monotonic() - began, 2)
        use = ToolUse(server=request.server, tool=request.tool, outcome=answer.outcome, seconds=seconds)
        with self._runtime.write() as tx:
            tx.emit("tool.called", attempt.job, **dict(use))
        if answer.outcome == "cancelled" and not self._is_current(attempt.id):
            raise Stopped
        return answer

    def _answer(self, attempt: Attempt, request: ToolRequest) -> ToolAnswer:
        """The grant is read for each call, so that taking it away holds at once."""
        with self._runtime.read() as session:
            role = session.get(Role, attempt.role_id) if attempt.role_id else None
            role = (
                acting_role(session, attempt.job)
                if role and not role.deleted and attempt.job.queue == "agents"
                else None
            )
            granted = {(each.server, each.tool) for each in offered_tools(session, role)}
            if not role or (request.server, request.tool) not in granted:
                return ToolAnswer(outcome="refused", text="Your role is not granted this tool any more.")
            server = servers_named(session, role.organisation_id, [request.server])[request.server]
        try:
            target = Target.of(self._runtime, server)
        except Conflict as unreadable:
            return ToolAnswer(outcome="unreachable", text=unreadable.message)
        return self._connection(attempt.id, server.id, target).call(request.tool, request.arguments)

    def _connection(self, attempt_id: str, server_id: str, target: Target) -> "Connection":
        from gatecrew_dispatcher.tool_servers.connection import Connection

        with self._lock:
            self._connections = {key: each for key, each in self._connections.items() if each.is_open}
            connection = self._connections.get((attempt_id, server_id))
            if not connection or connection.target != target:
                if connection:
                    connection.close()
                connection = Connection(target, lambda: self._is_current(attempt_id))
                self._connections[attempt_id, server_id] = connection
            return connection

    def _is_current(self, attempt_id: str) -> bool:
        with self._runtime.read() as session:
            return bool(session.scalar(select(Attempt.id).filter_by(id=attempt_id, ended_at=None)))
