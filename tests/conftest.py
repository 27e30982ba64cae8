import gc
import os
from contextlib import closing

import pytest

pytest.register_assert_rewrite("support")

from gatecrew_cli.collector import collect_for_the_long_run  # noqa: E402
from support.forge import Forge  # noqa: E402
from support.forking import start_forking  # noqa: E402
from support.model import ScriptedModel  # noqa: E402
from support.people import Person  # noqa: E402
from support.server import Server  # noqa: E402
from support.services import PostgreSQL  # noqa: E402
from support.teams import Team  # noqa: E402


def pytest_configure():
    gc.disable()  # Collecting tests is mostly importing, which makes no garbage.


def pytest_collection_finish():
    collect_for_the_long_run()


def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests also wait."""
    return os.cpu_count() + 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("GATECREW_TESTS_FORBID_SKIPS") and "needs " in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"This run allows no skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def _shared_model():
    model = ScriptedModel()
    yield model
    model.close()


@pytest.fixture
def model(_shared_model):
    yield _shared_model
    _shared_model.reset()


@pytest.fixture(scope="session")
def postgresql_server():
    with closing(PostgreSQL()) as server:
        yield server


@pytest.fixture(scope="session")
def new_database(request):
    """Gives a server's variables. GATECREW_TESTS_DATABASE=postgresql runs the same tests on PostgreSQL."""
    chosen = os.environ.get("GATECREW_TESTS_DATABASE", "sqlite")
    assert chosen in ("sqlite", "postgresql"), "GATECREW_TESTS_DATABASE is sqlite or postgresql"
    server = request.getfixturevalue("postgresql_server") if chosen == "postgresql" else None
    return lambda: {"GATECREW_DATABASE_URL": server and server.new_database()}


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory, _shared_model, new_database):
    server = Server(tmp_path_factory.mktemp("server"), _shared_model, **new_database())
    yield server
    server.kill()


@pytest.fixture(scope="session")
def _shared_admin(_shared_server):
    return Person(_shared_server)


@pytest.fixture
def server(_shared_server, model):
    """Shared between tests. Each fails if it made the server log an exception."""
    logged = len(_shared_server.log)
    yield _shared_server
    assert "Traceback" not in _shared_server.log[logged:]


@pytest.fixture
def admin(server, _shared_admin):
    """An admin of the test's own, so that it sees no other test's projects or providers."""
    yield from _tidy(_shared_admin.new_member(is_admin=True))


@pytest.fixture
def member(server, _shared_admin):
    yield from _tidy(_shared_admin.new_member())


@pytest.fixture
def tenant(server, _shared_admin):
    """The admin of a new organisation, which has no worker and no model."""
    yield from _tidy(_shared_admin.new_tenant())


@pytest.fixture
def team(admin):
    yield (team := Team(admin))
    team.restore()


@pytest.fixture
def tracker(admin):
    """An MCP server over HTTP. The tool servers that the test adds go with it."""
    from support.tool_server import tracker_over_http  # The SDK is slow to import.

    before = admin.items("/api/tool-servers")
    with tracker_over_http() as server:
        yield server
    for each in admin.items("/api/tool-servers"):
        if each not in before:
            admin.delete(f"/api/tool-servers/{each['id']}")


@pytest.fixture
def github_stand_in(tmp_path):
    with Forge("github", tmp_path / "forge") as forge:
        yield forge


@pytest.fixture
def start_server(tmp_path_factory, model, new_database):
    """For a test that needs settings of its own, or a restart."""
    start_forking()
    started = []

    def start(*options, **variables):
        started.append(Server(tmp_path_factory.mktemp("server"), model, *options, **new_database() | variables))
        return started[-1]

    yield start
    for server in started:
        server.kill()


def _tidy(person):
    """Work left running would take the next test's scripted replies."""
    yield person
    for project in person.http.get("/api/projects").json().get("items", ()):
        for iteration in person.items("/api/iterations", project_id=project["id"]):
            person.http.post(f"/api/iterations/{iteration['id']}/abandon")
    person.http.close()
