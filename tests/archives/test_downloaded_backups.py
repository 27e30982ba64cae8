import sqlite3
from contextlib import closing

import pytest

from archives.installation import PASSPHRASE, contents, gatecrew, projects_of
from support.people import PASSWORD, Person
from support.server import ADMIN_PASSWORD


def downloads(admin):
    return [(each["actor"], each["data"]["with_key"]) for each in admin.items("/api/events", type="backup.")]


def test_a_download_with_the_key_restores_to_a_working_installation(start_server, terminal, tmp_path):
    admin = Person(start_server(GATECREW_ALLOW_KEY_DOWNLOAD="true"))
    member = admin.new_member()
    project = member.new_project().reach(2)
    before = {*admin.server.home.iterdir()}
    terminal.act_as(Person(admin.server, token=admin.post("/api/tokens", name="laptop")["token"]))
    words = ("backup", "backup.zip", "--remote", "--password-stdin", "--passphrase-stdin")

    assert terminal.refused(*words, stdin=f"{ADMIN_PASSWORD}\nshort\n")["field"] == "passphrase"
    saved = terminal.json(*words, stdin=f"{ADMIN_PASSWORD}\n{PASSPHRASE}\n")

    assert (saved["with_key"], saved["rows"]["projects"]) == (True, 1)
    assert (tmp_path / "backup.zip").stat().st_mode & 0o077 == 0
    assert {*admin.server.home.iterdir()} == before
    assert downloads(admin) == [("admin", True)]
    assert PASSPHRASE not in admin.server.log
    assert gatecrew(tmp_path / "second", "restore", tmp_path / "backup.zip")["with_key"]
    server = start_server(GATECREW_HOME=tmp_path / "second", GATECREW_DATABASE_URL="")
    [restored] = projects_of(Person(server, token=member.token)).values()  # The same key still signs them in.
    assert contents(restored) == contents(project)
    assert restored.reach(3).stage(2)["status"] == "approved"


def test_a_download_without_the_key_restores_and_members_are_told(start_server, tmp_path):
    admin = Person(start_server())
    member = admin.new_member()
    project = member.new_project()

    response = admin.http.post("/api/backup", json={"current_password": ADMIN_PASSWORD})

    assert (response.headers["content-type"], response.headers["cache-control"]) == ("application/zip", "no-store")
    assert int(response.headers["content-length"]) == len(response.content)
    assert downloads(admin) == [("admin", False)]
    told = member.items("/api/events", type="project.backed_up")
    assert [(each["actor"], each["project_id"]) for each in told] == [("admin", project.id)]
    (tmp_path / "backup.zip").write_bytes(response.content)
    assert not gatecrew(tmp_path / "second", "restore", tmp_path / "backup.zip")["with_key"]
    server = start_server(GATECREW_HOME=tmp_path / "second", GATECREW_DATABASE_URL="")
    assert [*projects_of(Person(server, member.username, PASSWORD))] == ["Greeter"]


def test_only_an_admins_sign_in_with_their_password_downloads_and_never_the_key_by_default(admin, member):
    before = downloads(admin)
    by_token = Person(admin.server, token=admin.post("/api/tokens", name="script")["token"])
    for person, body, refusal in (
        (member, {}, {"status": 403, "code": "forbidden"}),
        (by_token, {}, {"status": 403, "code": "needs_sign_in"}),
        (admin, {"current_password": "a-wrong-password"}, {"status": 422, "field": "current_password"}),
        (admin, {"passphrase": PASSPHRASE}, {"status": 403, "code": "key_stays"}),
        (admin, {"passphrase": ""}, {"status": 422, "field": "passphrase"}),
    ):
        problem = person.refused("POST", "/api/backup", **{"current_password": PASSWORD} | body)
        assert refusal.items() <= problem.items()
    assert downloads(admin) == before


def test_guesses_at_the_password_are_limited(start_server):
    admin = Person(start_server())
    for _ in range(10):
        admin.refused("POST", "/api/backup", current_password="a-wrong-password")
    assert admin.refused("POST", "/api/backup", current_password=ADMIN_PASSWORD)["status"] == 429


def test_an_admin_without_a_password_is_told_so(start_server):
    admin = Person(start_server(GATECREW_DATABASE_URL=""))
    with closing(sqlite3.connect(admin.server.home / "gatecrew.db")) as database, database:
        database.execute("UPDATE users SET password_hash = NULL")
    assert admin.refused("POST", "/api/backup", current_password="")["code"] == "no_password"


@pytest.mark.parametrize(
    ("options", "password", "code"),
    [
        (["--remote"], PASSWORD, "key_stays"),
        (["--remote"], "a-wrong-password", "wrong_password"),
        ([], PASSWORD, "invalid_input"),
    ],
)
def test_a_refused_command_leaves_no_file(admin, terminal, tmp_path, options, password, code):
    (folder := tmp_path / "backups").mkdir()
    words = ("backup", folder / "backup.zip", "--password-stdin", "--passphrase-stdin", *options)
    assert terminal.act_as(admin).refused(*words, stdin=f"{password}\n{PASSPHRASE}\n")["code"] == code
    assert [*folder.iterdir()] == []
