import pytest

from support.people import Person
from support.server import Server, free_port
from support.services import redis
from support.workers import WORKER_TOKEN, WorkerProcess


@pytest.fixture
def start_worker(tmp_path):
    started = []

    def start(name, *options, **variables):
        started.append(WorkerProcess(tmp_path / name, *options, **variables))
        return started[-1]

    yield start
    for worker in started:
        worker.kill()


@pytest.fixture(scope="session")
def _workerless_admin(tmp_path_factory, _shared_model, new_database):
    variables = {"GATECREW_LEASE_SECONDS": 2, "GATECREW_WORKER_TOKEN": WORKER_TOKEN, **new_database()}
    server = Server(tmp_path_factory.mktemp("workerless"), _shared_model, "--slots", "0", **variables)
    yield Person(server)
    server.kill()


@pytest.fixture
def owner(_workerless_admin, model):
    """An admin of a shared dispatcher that has short leases, no broker and no worker of its own."""
    yield (owner := _workerless_admin.new_member(is_admin=True))
    for project in owner.items("/api/projects"):
        owner.http.post(f"/api/iterations/{project['iteration_id']}/abandon")  # Or the next test's workers would go on.


@pytest.fixture
def broker():
    with redis(free_port()) as url:
        yield url


@pytest.fixture
def operator(start_server, postgresql_server, broker):
    """The admin of a dispatcher on PostgreSQL and Redis that has short leases and no worker of its own."""
    services = {"GATECREW_DATABASE_URL": postgresql_server.new_database(), "GATECREW_BROKER_URL": broker}
    return Person(
        start_server("--slots", "0", GATECREW_LEASE_SECONDS=2, GATECREW_WORKER_TOKEN=WORKER_TOKEN, **services)
    )


@pytest.fixture
def enrol(operator, broker, start_worker):
    def start(name, *options):
        shared = {"GATECREW_BROKER_URL": broker, "GATECREW_WORKER_TOKEN": WORKER_TOKEN}
        return start_worker(name, "--dispatcher", operator.server.url, *options, **shared)

    return start
