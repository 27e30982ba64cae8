import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from gatecrew.errors import GatecrewError
from gatecrew_dispatcher.database.engine import Database
from gatecrew_dispatcher.database.migrate import migrate
from gatecrew_dispatcher.database.tables import metadata
from support.people import git


def test_the_migrations_match_the_models(each_admin):
    database = Database(each_admin.server.database_url, each_admin.server.home)
    with database.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), metadata) == []
    database.engine.dispose()


def test_a_database_from_a_newer_release_is_left_alone(tmp_path):
    database = Database("", tmp_path)
    migrate(database)
    with database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(GatecrewError, match="newer Gatecrew"):
        migrate(database)
    database.engine.dispose()


def test_the_whole_job_runs_on_each_database(world):
    assert [stage["status"] for stage in world.delivered.stages()] == ["approved"] * 8
    landed = git(world.delivered.clone("release-1"), "log", "--format=%(trailers:key=Task,valueonly)")
    assert landed.split() == ["RELEASE1", "TEST1", "T1"]
    assert world.owner.http.get(f"{world.project.path}/package").content.startswith(b"\x1f\x8b")
