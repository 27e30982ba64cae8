"""The dispatcher of a separate worker, over HTTP."""

import time
from collections import defaultdict, deque
from pathlib import Path
from threading import Lock

import httpx2
from pydantic import BaseModel

from gatecrew.errors import GatecrewError, Stopped, Unauthenticated
from gatecrew.git.repository import Repository
from gatecrew.jobs.dispatcher import CallRequest, Claim, Heartbeat, Permit, Progress, Result, Wanted
from gatecrew.jobs.runner import DispatcherUnreachable
from gatecrew.jobs.work import Assignment

# Long enough to ride out a restart of the dispatcher without repeating any work.
PATIENCE_SECONDS = 60


class RemoteDispatcher:
    def __init__(self, url: str, token: str, mirrors: Path) -> None:
        self._http = httpx2.Client(
            base_url=f"{url.rstrip('/')}/api/worker",
            headers={"Authorization": f"Bearer {token}"},
            timeout=httpx2.Timeout(300, connect=10),
            limits=httpx2.Limits(max_connections=None),
        )
        self._mirrors = mirrors
        self._lock = Lock()
        self._known: defaultdict[str, deque[str]] = defaultdict(lambda: deque(maxlen=8))

    def claim(self, claim: Claim) -> Assignment | None:
        answer = self._post("/claims", claim).json()
        return Assignment.model_validate(answer) if answer else None

    def heartbeat(self, beat: Heartbeat) -> list[str]:
        return list(self._post("/heartbeats", beat, timeout=5).json())

    def permit(self, attempt_id: str, request: CallRequest) -> Permit:
        answer = self._post(f"/attempts/{attempt_id}/calls", request, patience=PATIENCE_SECONDS)
        return Permit.model_validate_json(answer.content)

    def save(self, attempt_id: str, progress: Progress) -> None:
        self._post(f"/attempts/{attempt_id}/steps", progress, patience=PATIENCE_SECONDS)

    def finish(self, attempt_id: str, result: Result) -> None:
        self._post(f"/attempts/{attempt_id}/result", result, patience=PATIENCE_SECONDS)

    def fetch(self, assignment: Assignment, wanted: list[str]) -> Repository:
        path = self._mirrors / f"{assignment.project_id}.git"
        with self._lock:
            mirror = Repository(path) if (path / "info/attributes").exists() else Repository.create(path)
            # Only trees known to have arrived whole: a tree object may be present while its files are on their way.
            known = list(self._known[assignment.project_id])
        if missing := [tree for tree in dict.fromkeys(wanted) if tree not in known]:
            request = Wanted(wanted=missing, known=known)
            pack = self._post(f"/attempts/{assignment.attempt_id}/fetch", request, patience=PATIENCE_SECONDS)
            mirror.unpack(pack.content)
            with self._lock:
                self._known[assignment.project_id].extend(missing)
        return mirror

    def send(self, assignment: Assignment, tree: str, base: str) -> None:
        pack = Repository(self._mirrors / f"{assignment.project_id}.git").pack([tree], [base])
        self._post(f"/attempts/{assignment.attempt_id}/objects", pack, patience=PATIENCE_SECONDS)

    def _post(
        self, path: str, body: BaseModel | bytes, *, patience: float = 0, timeout: float = 300
    ) -> httpx2.Response:
        content = body if isinstance(body, bytes) else body.model_dump_json().encode()
        headers = {"Content-Type": "application/octet-stream" if isinstance(body, bytes) else "application/json"}
        deadline = time.monotonic() + patience
        while True:
            try:
                response = self._http.post(path, content=content, headers=headers, timeout=timeout)
                if not response.is_server_error:
                    return _accepted(response)
                cause = f"it answered {response.status_code}"
            except httpx2.TransportError as error:
                cause = str(error)
            if time.monotonic() >= deadline:
                raise DispatcherUnreachable(f"The dispatcher at {self._http.base_url.host} is unreachable: {cause}.")
            time.sleep(0.5)


def _accepted(response: httpx2.Response) -> httpx2.Response:
    if response.status_code == 409:
        raise Stopped
    if response.status_code == 401:
        raise Unauthenticated("The dispatcher refused this worker.", "Give both the same GATECREW_WORKER_TOKEN.")
    if not response.is_success:
        raise GatecrewError(f"The dispatcher answered {response.status_code}: {response.text[:300]}")
    return response
