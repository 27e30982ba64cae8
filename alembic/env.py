"""Runs on the connection that `gatecrew serve` hands over, or for `alembic revision` on the configured database."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import Connection, TypeDecorator

from gatecrew_dispatcher.database.tables import metadata


def render_item(kind: str, item: Any, _: Any) -> str | Literal[False]:
    """A migration names plain column types, so that it stays as it is when the application's own change."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


def run(connection: Connection) -> None:
    # No batch mode: on SQLite it may drop and rebuild a table, which deletes every row that belongs to one of its own.
    context.configure(connection=connection, target_metadata=metadata, render_item=render_item)
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    from gatecrew_dispatcher.runtime import Runtime
    from gatecrew_dispatcher.settings import Settings

    with Runtime(Settings()).database.write() as session:
        run(session.connection())
