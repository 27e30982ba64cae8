"""Brings a database to the newest schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from gatecrew.errors import GatecrewError
from gatecrew_dispatcher.database.engine import Database

_PACKAGE = Path(__file__).parents[1]
MIGRATIONS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").exists() else _PACKAGE.parents[1] / "alembic"


def known_revisions() -> list[str]:
    # Files are named after their revision, so an up-to-date start never pays for importing Alembic.
    return sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/*.py"))


def revision_of(connection: Connection) -> str | None:
    migrated = inspect(connection).has_table("alembic_version")
    return connection.scalar(text("SELECT version_num FROM alembic_version")) if migrated else None


def is_up_to_date(connection: Connection) -> bool:
    revisions, current = known_revisions(), revision_of(connection)
    if current and current not in revisions:
        raise GatecrewError("The database was written by a newer Gatecrew.", "Upgrade this installation.")
    return bool(current == revisions[-1])


def migrate(database: Database) -> None:
    with database.write() as session:
        if not is_up_to_date(connection := session.connection()):
            upgrade(connection, "head")


def upgrade(connection: Connection, revision: str) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, revision)
