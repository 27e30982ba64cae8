import pytest
import trustme
from sqlalchemy import text

from gatecrew_dispatcher.database.engine import Database
from support.people import Person
from support.receivers import receiver
from support.server import Server, eventually


class Channel:
    def __init__(self, project, address, kind="webhook", **fields):
        self.person = project.person
        made = self.person.post(
            "/api/channels", project_id=project.id, name="Team", kind=kind, address=address, **fields
        )
        self.path, self.secret = f"/api/channels/{made['id']}", made["secret"]

    def log(self, **query):
        return self.person.items(f"{self.path}/notifications", **query)

    def newest(self, **wanted):
        return eventually(
            lambda: next((each for each in self.log()[:1] if wanted.items() <= each.items()), None), self.log
        )

    def test(self):
        path = f"/api/notifications/{self.person.post(f'{self.path}/test')['id']}"
        return eventually(lambda: (found := self.person.get(path))["status"] != "pending" and found)

    def hurry(self, notification):
        """Spares it the seconds before its next try."""
        database = Database(self.person.server.database_url, self.person.server.home)
        with database.write() as session:
            session.execute(
                text("UPDATE errands SET due_at = '2000-01-01 00:00:00' WHERE subject = :id"),
                {"id": notification["id"]},
            )
        database.engine.dispose()

    def redeliver(self, notification):
        self.person.post(f"/api/notifications/{notification['id']}/redeliver")


@pytest.fixture
def add_channel():
    return Channel


@pytest.fixture
def hooks():
    with receiver() as server:
        yield server


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture(scope="session")
def _chats(authority):
    with receiver(authority) as proxy:
        yield proxy


@pytest.fixture
def chats(_chats):
    for noted in (_chats.got, _chats.answers, _chats.tunnels):
        noted.clear()
    return _chats


@pytest.fixture(scope="session")
def chat_variables(tmp_path_factory, authority, _chats):
    """With these, a server's HTTPS ends at the stand-in."""
    authority.cert_pem.write_to_path(trusted := tmp_path_factory.mktemp("authority") / "ca.pem")
    return {"HTTPS_PROXY": _chats.url, "REQUESTS_CA_BUNDLE": trusted, "SSL_CERT_FILE": trusted}


@pytest.fixture(scope="session")
def _notifying_admin(tmp_path_factory, _shared_model, new_database, chat_variables):
    server = Server(
        tmp_path_factory.mktemp("notifying"),
        _shared_model,
        GATECREW_ALLOWED_NETWORKS="127.0.0.1/32",
        GATECREW_PUBLIC_URL="https://crew.example",
        GATECREW_NOTIFICATION_QUIET_SECONDS=0,
        **chat_variables | new_database(),
    )
    yield Person(server)
    server.kill()


@pytest.fixture
def owner(_notifying_admin, model, chats):
    """A member, to whom loopback is open."""
    logged, person = len(_notifying_admin.server.log), _notifying_admin.new_member()
    yield person
    for project in person.items("/api/projects"):
        for channel in person.items("/api/channels", project_id=project["id"]):
            person.delete(f"/api/channels/{channel['id']}")
    assert "Traceback" not in person.server.log[logged:]
