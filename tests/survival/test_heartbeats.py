import uuid
from concurrent.futures import ThreadPoolExecutor

from support.model import planned
from support.people import Person
from support.server import eventually
from support.workers import WORKER_TOKEN, worker_named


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


def test_the_next_heartbeat_learns_of_a_revocation_or_cancellation_on_another_dispatcher(
    start_server, postgresql_server, broker, model, tmp_path
):
    shared = {
        "GATECREW_HOME": tmp_path / "data",
        "GATECREW_DATABASE_URL": postgresql_server.new_database(),
        "GATECREW_BROKER_URL": broker,
        "GATECREW_WORKER_TOKEN": WORKER_TOKEN,
    }
    here, there = (start_server("--slots", "0", **shared) for _ in range(2))
    admin, model.plan = Person(there), [planned(f"T{number}") for number in range(1, 9)]
    admin.new_change().coding()
    revoked, cancelled, mistaken, *others = workers = [Beating(here) for _ in model.plan]

    with ThreadPoolExecutor(len(workers)) as together:
        assert list(together.map(Beating.beat, workers)) == [[]] * len(workers)
        admin.post(f"/api/agents/{worker_named(admin, revoked.name)['id']}/revoke")
        admin.post(f"/api/tasks/{cancelled.job['task_id']}/cancel")
        mistaken.attempts += others[0].attempts
        answers = list(together.map(Beating.beat, workers))
    assert answers == [401, cancelled.attempts, others[0].attempts, *[[]] * len(others)]
    assert "Traceback" not in here.log


def test_a_lost_attempt_does_not_return_once_its_worker_or_model_is_withdrawn(start_server):
    server = start_server("--slots", "0", GATECREW_LEASE_SECONDS=1, GATECREW_WORKER_TOKEN=WORKER_TOKEN)
    operator = Person(server)
    projects = [operator.new_tenant(borrows_workers=True, borrows_model=True).new_change().coding() for _ in range(3)]
    workers = {each.job["project_id"]: each for each in (Beating(server) for _ in projects)}
    eventually(lambda: all(project.task("T1")["status"] == "ready" for project in projects))

    operator.patch(projects[0].person.organisation, borrows_workers=False)
    operator.patch(projects[1].person.organisation, borrows_model=False)
    assert [len(workers[project.id].beat()) for project in projects] == [1, 1, 0]
