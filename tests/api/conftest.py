import json
import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from copy import copy
from datetime import UTC, datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler

import httpx2
import pytest
from sqlalchemy import select

from gatecrew_dispatcher.archives.rows import tables_of
from gatecrew_dispatcher.database.engine import Database
from support.people import Person, Project
from support.server import FRESH, Server, client
from support.web import QuietHandler, WebServer
from support.world import World


@pytest.fixture
def anonymous(server):
    with client(server.url, timeout=120) as http:
        yield http


@pytest.fixture
def database(server):
    database = Database(server.database_url, server.home)
    yield database
    database.engine.dispose()


@pytest.fixture
def stored_text(database):
    """Gives every row of every table, for showing that a secret is in none."""

    def read():
        with database.read() as session:
            tables = tables_of(session.connection())
            rows = [tuple(row) for table in tables for row in session.execute(select(table))]
        assert rows
        return str(rows)

    return read


@pytest.fixture(scope="session")
def open_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("open")


@pytest.fixture(scope="session")
def _lenient_admin(tmp_path_factory, _shared_model, open_folder):
    server = Server(
        tmp_path_factory.mktemp("lenient"),
        _shared_model,
        GATECREW_ALLOWED_NETWORKS="127.0.0.1/32",
        GATECREW_ALLOWED_PATHS=open_folder,
        OPENAI_ORG_ID="org-of-the-server",
        OPENAI_PROJECT_ID="project-of-the-server",
        OPENAI_CUSTOM_HEADERS="X-Secret: header-of-the-server",
    )
    yield Person(server)
    server.kill()


@pytest.fixture
def lenient_admin(_lenient_admin, model):
    """Of a server that opens loopback and one folder to members. What is shared there reaches no other test."""
    logged = len(_lenient_admin.server.log)
    yield _lenient_admin
    for provider in _lenient_admin.items("/api/providers"):
        _lenient_admin.delete(f"/api/providers/{provider['id']}")
    assert "Traceback" not in _lenient_admin.server.log[logged:]


@pytest.fixture(scope="session")
def postgresql_admin(tmp_path_factory, _shared_model, postgresql_server):
    # At any hour, one of these two zones is in another day than UTC.
    zone = "Etc/GMT+12" if datetime.now(UTC).hour < 12 else "Etc/GMT-14"
    folder = tmp_path_factory.mktemp("postgresql")
    server = Server(folder, _shared_model, GATECREW_DATABASE_URL=postgresql_server.new_database(), PGTZ=zone)
    yield Person(server)
    server.kill()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def each_admin(request):
    return request.getfixturevalue("_shared_admin" if request.param == "sqlite" else "postgresql_admin")


@pytest.fixture(scope="session")
def _sqlite_world(tmp_path_factory, _shared_model):
    """On a server of its own, since it shapes the chart and adds a tenant. No fork, so a missing import shows."""
    server = Server(tmp_path_factory.mktemp("world"), _shared_model, launcher=FRESH)
    yield World(Person(server), _shared_model)
    server.kill()


@pytest.fixture(scope="session")
def _postgresql_world(postgresql_admin, _shared_model):
    return World(postgresql_admin, _shared_model)


@pytest.fixture
def world(request, model):
    """On SQLite, unless the test is marked with `on_databases`."""
    world = request.getfixturevalue(f"_{getattr(request, 'param', 'sqlite')}_world")
    logged = len(world.owner.server.log)
    yield world
    assert "Traceback" not in world.owner.server.log[logged:]


@pytest.fixture
def spare_world(world, start_server, tmp_path):
    """A copy on a server of its own, for a test that changes it."""
    original, home, spare = world.owner.server.home, tmp_path / "data", copy(world)
    shutil.copytree(original / "repositories", home / "repositories")
    shutil.copy(original / "secret.key", home)
    with closing(sqlite3.connect(original / "gatecrew.db")) as database:
        database.execute("VACUUM INTO ?", [str(home / "gatecrew.db")])
    server = start_server(GATECREW_HOME=home, GATECREW_DATABASE_URL=None)
    spare.admin, spare.owner, spare.viewer = (
        Person(server, each.username, token=each.token) for each in (world.admin, world.owner, world.viewer)
    )
    spare.delivered, spare.project = (
        Project(spare.owner, each.id, each.iteration_id) for each in (world.delivered, world.project)
    )
    return spare


class Listener:
    def __init__(self, response):
        assert response.status_code == 200
        self._frames = iter(httpx2.EventSource(response))
        ready = next(self._frames)
        assert ready.event == "ready"
        self.began_after = int(ready.id)

    def __iter__(self):
        return ({"frame": frame.event, **json.loads(frame.data)} for frame in self._frames)

    def events_until(self, last_type):
        events = []
        for frame in self:
            if frame["frame"] == "message":
                events.append(frame)
                if frame["type"] == last_type:
                    return events
        raise AssertionError(f"the stream ended before {last_type}")


@pytest.fixture
def listen():
    with ExitStack() as streams:

        def open_stream(person, headers=None, **query):
            stream = person.http.stream("GET", "/api/events/stream", params=query, headers=headers, timeout=10)
            return Listener(streams.enter_context(stream))

        yield open_stream


class _SiteHandler(QuietHandler, SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(dict(self.headers))
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.server.redirect_to:
            self.send_response(307)
            self.send_header("Location", self.server.redirect_to + self.path)
            self.end_headers()
        elif self.server.authorization not in (None, self.headers["Authorization"]):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="site"')
            self.end_headers()
        else:
            super().do_GET()

    do_POST = do_GET


@contextmanager
def _site(folder, redirect_to=None, authorization=None):
    with WebServer(partial(_SiteHandler, directory=folder)) as site:
        site.url, site.requests = site.origin, []
        site.redirect_to, site.authorization = redirect_to, authorization
        yield site


@pytest.fixture
def start_site(tmp_path):
    """Serves the test's folder on loopback, and notes each request's headers."""
    with ExitStack() as sites:
        yield lambda **options: sites.enter_context(_site(tmp_path, **options))
