"""Every table as lines of JSON that mean the same on SQLite and PostgreSQL.

Tables are reflected from the database, so this serves any version of the schema without knowing one.
"""

import base64
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO, Any

from sqlalchemy import JSON, ColumnElement, Connection, DateTime, LargeBinary, MetaData, Table, func, select, update
from sqlalchemy.exc import StatementError

from gatecrew_dispatcher.archives.container import damaged

_BATCH_BYTES = 4 * 2**20
_LONGEST_ROW_BYTES = 256 * 2**20


def tables_of(connection: Connection) -> list[Table]:
    """Each comes after those that it refers to."""
    metadata = MetaData()
    metadata.reflect(connection)
    tables = [table for table in metadata.sorted_tables if table.name != "alembic_version"]
    for column in (column for table in tables for column in table.columns if isinstance(column.type, JSON)):
        column.type = JSON(none_as_null=True)
    return tables


def write_rows(connection: Connection, table: Table, target: IO[bytes]) -> int:
    has_files = any(_is_binary(column) for column in table.columns)
    query = select(table).order_by(*table.primary_key).execution_options(yield_per=1 if has_files else 100)
    count = 0
    for row in connection.execute(query).mappings():
        target.write(json.dumps(dict(row), default=_as_text, separators=(",", ":")).encode() + b"\n")
        count += 1
    return count


def read_rows(connection: Connection, table: Table, source: IO[bytes]) -> int:
    # A row may name a later one of its own table, so such links are set once all rows are there.
    inward = [key.parent.name for key in table.foreign_keys if key.column.table is table]
    count, links = 0, []
    try:
        for batch in _batches(table, source):
            linking = (row for row in batch if any(row[name] for name in inward))
            links += [{name: row[name] for name in ("id", *inward)} for row in linking]
            connection.execute(table.insert(), [row | dict.fromkeys(inward) for row in batch])
            count += len(batch)
        for link in links:
            connection.execute(update(table).filter_by(id=link["id"]).values(link))
    except (StatementError, ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
        raise damaged(f"the table {table.name} does not load ({getattr(error, 'orig', error)!r})") from None
    if connection.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, serial.name), func.max(serial))))
    return count


def _batches(table: Table, source: IO[bytes]) -> Iterator[list[dict[str, Any]]]:
    batch, size = [], 0
    while line := source.readline(_LONGEST_ROW_BYTES):
        batch.append({name: _from_text(table.c[name], value) for name, value in json.loads(line).items()})
        if (size := size + len(line)) > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _as_text(value: datetime | bytes) -> str:
    if isinstance(value, datetime):
        return value.replace(tzinfo=value.tzinfo or UTC).isoformat()
    return base64.b64encode(value).decode()


def _from_text(column: ColumnElement[Any], value: Any) -> Any:
    if value is not None and isinstance(column.type, DateTime):
        return datetime.fromisoformat(value).astimezone(UTC)
    if value is not None and _is_binary(column):
        return base64.b64decode(value, validate=True)
    return value


def _is_binary(column: ColumnElement[Any]) -> bool:
    return isinstance(column.type, LargeBinary)
