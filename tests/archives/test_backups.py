import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from archives.installation import (
    PROVIDER_KEY,
    contents,
    files_of,
    gatecrew,
    in_json,
    package_checksum,
    projects_of,
    rewritten,
)
from gatecrew.errors import GatecrewError
from gatecrew_dispatcher.archives.backup import back_up
from gatecrew_dispatcher.archives.restore import restore
from gatecrew_dispatcher.database import migrate
from gatecrew_dispatcher.settings import Settings
from support.people import Person, git, repository_with


@pytest.fixture(scope="module")
def backup(original, tmp_path_factory):
    file = tmp_path_factory.mktemp("backup") / "backup.zip"
    assert gatecrew(original.admin.server.home, "backup", file)["rows"]["projects"] == 2
    return file


def at(home, database_url=""):
    return Settings(home=home, database_url=database_url)


def test_a_backup_is_private_and_holds_no_key_in_the_clear(original, backup):
    with ZipFile(backup) as archive:
        everything = b"".join(archive.read(name) for name in archive.namelist())
    assert PROVIDER_KEY.encode() not in everything
    assert (original.admin.server.home / "secret.key").read_bytes() not in everything
    assert backup.stat().st_mode & 0o077 == 0


def test_a_backup_refuses_an_existing_file_a_short_passphrase_and_a_wrong_home(original, backup, tmp_path):
    home = original.admin.server.home
    for folder, file, passphrase, cause in (
        (home, backup, None, "already exists"),
        (home, tmp_path / "new", "short", "too short"),
        (tmp_path / "elsewhere", tmp_path / "new", None, "no installation"),
    ):
        with pytest.raises(GatecrewError, match=cause):
            back_up(at(folder), file, passphrase)
    assert list(tmp_path.iterdir()) == []


def test_an_installation_moves_to_postgresql_and_back_with_its_running_work(
    original, backup, tmp_path, start_server, postgresql_server
):
    url = postgresql_server.new_database()
    assert gatecrew(tmp_path / "second", "restore", backup, database=url)["with_key"]
    server = start_server(GATECREW_HOME=tmp_path / "second", GATECREW_DATABASE_URL=url)
    moved = projects_of(Person(server, token=original.admin.token))  # The same key still signs it in.
    assert contents(moved["Delivered"]) == contents(original.delivered)
    assert moved["Delivered"].events() == original.delivered.events()
    moved["Open"].land("T2", "T3")
    assert files_of(moved["Open"])["half.txt"] == "half\n"
    expected = contents(moved["Delivered"])
    assert "file" in gatecrew(tmp_path / "second", "backup", tmp_path / "again.zip", database=url)
    server.kill()
    assert gatecrew(tmp_path / "other", "restore", backup, database=url)["code"] == "not_empty"
    assert "file" in gatecrew(tmp_path / "third", "restore", tmp_path / "again.zip")
    admin = Person(start_server(GATECREW_HOME=tmp_path / "third", GATECREW_DATABASE_URL=""))
    assert contents(projects_of(admin)["Delivered"]) == expected
    assert package_checksum(projects_of(admin)["Delivered"]) == package_checksum(original.delivered)
    assert admin.items("/api/models") == original.admin.items("/api/models")


def test_a_restore_overwrites_nothing(original, backup):
    with pytest.raises(GatecrewError, match="already holds an installation"):
        restore(at(original.admin.server.home), backup, None)
    assert len(projects_of(original.admin)) == 2


def test_a_wrong_passphrase_changes_nothing(backup, tmp_path):
    assert gatecrew(tmp_path / "home", "restore", backup, passphrase="not-the-passphrase")["code"] == "wrong_passphrase"
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_or_hostile_backup_changes_nothing(original, backup, tmp_path):
    folder, whole = f"repositories/{original.delivered.id}", backup.read_bytes()
    middle = len(whole) // 2
    flawed = [
        {"tables/tasks.jsonl": lambda rows: None},
        {"tables/events.jsonl": lambda rows: rows.partition(b"\n")[2]},
        {"tables/users.jsonl": lambda rows: b"[]\n"},
        {"tables/projects.jsonl": lambda rows: rows.replace(b'"main"', b'"../../outside"')},
        {"tables/releases.jsonl": lambda rows: rows.replace(b"release-1", b"../../../outside")},
        {f"{folder}/objects.pack": lambda pack: pack[:-30]},
        {f"{folder}/packages/release-1.tar.gz": lambda package: b"other"},
        {"backup.json": lambda manifest: manifest.replace(original.open.id.encode(), b"../../outside")},
        {"backup.json": in_json(lambda manifest: manifest.update(revision="9999"))},
    ]
    contents = [b"", whole[:middle], whole[:middle] + bytes(200) + whole[middle + 200 :]]
    contents += [rewritten(backup, tmp_path / "flawed", changes).read_bytes() for changes in flawed]
    for content in contents:
        (tmp_path / "flawed").write_bytes(content)
        with pytest.raises(GatecrewError, match=r"cannot be|newer Gatecrew"):
            restore(at(tmp_path / "home"), tmp_path / "flawed", None)
        assert [file.name for file in tmp_path.iterdir()] == ["flawed"]


def test_refs_that_moved_during_the_backup_follow_the_database(original, backup, tmp_path):
    def move_on(manifest):
        refs = manifest["repositories"][original.open.id]["refs"]
        later = original.open.task("T2")["commit"]
        refs |= dict.fromkeys(("refs/heads/gatecrew/1", "refs/heads/gatecrew/2", "refs/tags/release-1"), later)

    restore(at(tmp_path / "home"), rewritten(backup, tmp_path / "late", {"backup.json": in_json(move_on)}), None)
    repository = tmp_path / "home" / "repositories" / f"{original.open.id}.git"
    assert git(repository, "rev-parse", "gatecrew/1") == original.open.task("T1")["commit"]
    assert git(repository, "for-each-ref", "refs/tags", "refs/heads/gatecrew/2") == ""


def test_an_older_backup_is_migrated(backup, tmp_path, monkeypatch):
    with ZipFile(backup) as archive:
        older = json.loads(archive.read("backup.json"))["revision"]
    migrations = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions" / "9000_shout.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', {older!r}\n"
        "def upgrade():\n    op.execute('UPDATE projects SET name = upper(name)')\n"
    )
    monkeypatch.setattr(migrate, "MIGRATIONS", migrations)
    restore(at(tmp_path / "home"), backup, None)
    with closing(sqlite3.connect(tmp_path / "home" / "gatecrew.db")) as database:
        assert database.execute("SELECT name FROM projects ORDER BY name").fetchall() == [("DELIVERED",), ("OPEN",)]


def test_a_shallow_repository_is_restored_with_its_sources_host_key_which_is_in_no_export(start_server, tmp_path):
    admin = Person(start_server())  # A backup of the shared server would hold every other test's projects.
    source = repository_with(tmp_path / "source", {"a.txt": "a"})
    git(source, "commit", "--allow-empty", "-qm", "Second")
    git(tmp_path, "clone", "-q", "--depth=1", source.as_uri(), "shallow")
    project = admin.new_project(repository=str(tmp_path / "shallow"))
    host_key = f"repositories/{project.id}.git/known_hosts"
    (admin.server.home / host_key).write_text("pinned\n")
    back_up(at(admin.server.home, admin.server.database_url), tmp_path / "backup", None)
    restore(at(tmp_path / "home"), tmp_path / "backup", None)
    assert git(tmp_path / "home" / "repositories" / f"{project.id}.git", "log", "--format=%s") == "Second"
    assert (tmp_path / "home" / host_key).read_text() == "pinned\n"
    (tmp_path / "export.zip").write_bytes(admin.http.get(f"{project.path}/export").content)
    with ZipFile(tmp_path / "export.zip") as export:
        assert [each for each in export.namelist() if each.startswith("repository/")] == ["repository/objects.pack"]
