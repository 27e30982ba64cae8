"""Brings a database to the newest schema."""

from pathlib import Path

from sqlalchemy import inspect, text

from gatecrew.errors import GatecrewError
from gatecrew_dispatcher.database.engine import Database

_PACKAGE = Path(__file__).parents[1]
MIGRATIONS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").exists() else _PACKAGE.parents[1] / "alembic"


def migrate(database: Database) -> None:
    # Files are named after their revision, so an up-to-date start never pays for importing Alembic.
    revisions = sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/*.py"))
    with database.write() as session:
        connection = session.connection()
        migrated = inspect(connection).has_table("alembic_version")
        current = connection.scalar(text("SELECT version_num FROM alembic_version")) if migrated else None
        if current == revisions[-1]:
            return
        if current and current not in revisions:
            raise GatecrewError("The database was written by a newer Gatecrew.", "Upgrade this installation.")
        from alembic import command, config

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")
