"""Connections to SQLite or PostgreSQL. Reads run side by side; writes take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, create_engine, event, make_url
from sqlalchemy.orm import Session

from gatecrew_dispatcher.database.turns import Turns

_PRAGMAS = ("busy_timeout = 30000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")


class Database:
    def __init__(self, url: str, home: Path) -> None:
        parsed = make_url(url) if url else URL.create("sqlite", database=str(home / "gatecrew.db"))
        self.is_sqlite = parsed.get_backend_name() == "sqlite"
        self.engine = create_engine(
            parsed if self.is_sqlite else parsed.set(drivername="postgresql+psycopg"),
            pool_size=10,
            max_overflow=-1 if self.is_sqlite else 30,
            pool_use_lifo=True,
            query_cache_size=2000,
            pool_pre_ping=not self.is_sqlite,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _configure_sqlite if self.is_sqlite else _configure_postgresql)
        self._turns = Turns()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """Every query in it sees the same moment."""
        with Session(self.engine, autoflush=False) as session:
            begin = "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
            session.connection().exec_driver_sql(begin)
            yield session

    @contextmanager
    def write(self, patience: float = 0) -> Iterator[Session]:
        """One writer at a time across all processes: no rule can race, and event ids follow commit order."""
        with self._turns.turn(patience), Session(self.engine, expire_on_commit=False) as session, session.begin():
            begin = "BEGIN IMMEDIATE" if self.is_sqlite else "SELECT pg_advisory_xact_lock(hashtext('gatecrew'))"
            session.connection().exec_driver_sql(begin)
            yield session


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # Transactions are begun explicitly.
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _configure_postgresql(connection: Any, _: object) -> None:
    connection.execute("SET TIME ZONE 'UTC'")  # So that a day means what it does on SQLite.
    connection.commit()
