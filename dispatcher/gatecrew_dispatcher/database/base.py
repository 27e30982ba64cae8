"""What every table has in common."""

import secrets
import time
from datetime import UTC, datetime
from typing import Any, ClassVar, Literal, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import JSON, DateTime, Dialect, ForeignKey, Index, MetaData, Text, TypeDecorator, text
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedColumn, mapped_column

Value = TypeVar("Value")
ID_PATTERN = "[0-9a-f]{24}"


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    """Sorts by time, so that an id is also a stable order and a cursor."""
    return f"{time.time_ns():016x}{secrets.token_hex(4)}"


def first_id_at(moment: datetime) -> str:
    return f"{int(moment.timestamp() * 10**9):016x}"


class CleanText(TypeDecorator[str]):
    """PostgreSQL refuses NUL, which commands and models do produce."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


class Instant(TypeDecorator[datetime]):
    """SQLite drops the time zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class Typed(TypeDecorator[Value]):
    """An immutable, validated value, stored as JSON."""

    impl = JSON(none_as_null=True)
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape
        self._adapter: TypeAdapter[Value] = TypeAdapter(shape)

    def process_bind_param(self, value: Value | None, dialect: Dialect) -> Any:
        return None if value is None else self._adapter.dump_python(value, mode="json")

    def process_result_value(self, value: Any, dialect: Dialect) -> Value | None:
        return None if value is None else self._adapter.validate_python(value)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {str: CleanText, Literal: CleanText, datetime: Instant}


class Row(Base):
    __abstract__ = True

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id, sort_order=-2)
    created_at: Mapped[datetime] = mapped_column(default=now, sort_order=-1)


def part_of(table: str, *, index: bool = True, primary_key: bool = False) -> MappedColumn[Any]:
    """The row goes when the one that it belongs to does."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=index, primary_key=primary_key)


def refers_to(table: str) -> MappedColumn[Any]:
    return mapped_column(ForeignKey(f"{table}.id"))


def unique_where(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, unique=True, sqlite_where=text(where), postgresql_where=text(where))


def index_where(name: str | None, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


def index_where_set(column: str, *others: str) -> Index:
    """Rows without a value in the first column cost it nothing."""
    return index_where(None, column, *others, where=f"{column} IS NOT NULL")


class ProjectRow(Row):
    """Seen only by its project's members."""

    __abstract__ = True

    project_id: Mapped[str] = part_of("projects")
