import uuid

from support.people import Person
from support.server import eventually
from support.workers import WORKER_TOKEN


class Beating:
    """A worker that takes a job and only ever sends heartbeats."""

    def __init__(self, server):
        secret = uuid.uuid4().hex
        self.client = Person(server, token=secret)
        self.name = self.client.post("/api/worker/enrolments", name="w", secret=secret, token=WORKER_TOKEN)
        self.identity = {"name": self.name, "slots": {"agents": 1}}
        self.job = self.client.post("/api/worker/claims", worker=self.identity, queue="agents")
        self.attempts = [self.job["attempt_id"]]

    def beat(self):
        body = {"worker": self.identity, "attempts": {attempt: [] for attempt in self.attempts}}
        response = self.client.http.post("/api/worker/heartbeats", json=body)
        return response.json() if response.is_success else response.status_code


def test_a_lost_attempt_does_not_return_once_its_worker_or_model_is_withdrawn(start_server):
    server = start_server("--slots", "0", GATECREW_LEASE_SECONDS=1, GATECREW_WORKER_TOKEN=WORKER_TOKEN)
    operator = Person(server)
    projects = [operator.new_tenant(borrows_workers=True, borrows_model=True).new_change().coding() for _ in range(3)]
    workers = {each.job["project_id"]: each for each in (Beating(server) for _ in projects)}
    eventually(lambda: all(project.task("T1")["status"] == "ready" for project in projects))

    operator.patch(projects[0].person.organisation, borrows_workers=False)
    operator.patch(projects[1].person.organisation, borrows_model=False)
    assert [len(workers[project.id].beat()) for project in projects] == [1, 1, 0]
