"""Lists come in pages, cut by key so that they stay stable while rows are added."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import ConfigDict
from sqlalchemy import BigInteger, Integer, Select, literal
from sqlalchemy.orm import InstrumentedAttribute, Session

from gatecrew.errors import InvalidInput
from gatecrew_dispatcher.database.base import ID_PATTERN
from gatecrew_dispatcher.web.fields import Output

Item = TypeVar("Item")
Found = TypeVar("Found")
Shown = TypeVar("Shown", bound=Output)


class Page(Output, Generic[Item]):
    # For each `Page[...]`, pydantic would search every loaded module for the source: 15 ms, forty times at each start.
    model_config = ConfigDict(use_attribute_docstrings=False)

    items: list[Item]
    next_cursor: str | None = None


@dataclass(frozen=True)
class Window:
    limit: int
    cursor: str | None

    def page(
        self,
        session: Session,
        query: Select[Found],
        key: InstrumentedAttribute[Any],
        show: Callable[[Sequence[Found]], list[Item]],
        *,
        newest_first: bool = False,
    ) -> Page[Item]:
        rows = session.scalars(self.cut(query, key, newest_first=newest_first)).all()
        following = str(getattr(rows[self.limit - 1], key.key)) if len(rows) > self.limit else None
        return Page(items=show(rows[: self.limit]), next_cursor=following)

    def cut(self, query: Select[Found], key: InstrumentedAttribute[Any], *, newest_first: bool) -> Select[Found]:
        """To the page, and one row that tells whether another follows."""
        if self.cursor:
            # PostgreSQL refuses a number that is too large for the type it is sent as.
            after = literal(self._number(), BigInteger) if isinstance(key.type, Integer) else self._cursor(ID_PATTERN)
            query = query.where(key < after if newest_first else key > after)
        return query.order_by(key.desc() if newest_first else key).limit(self.limit + 1)

    def of(self, items: Sequence[Item]) -> Page[Item]:
        """For a list that is worked out whole."""
        return self.part_of(items, list)

    def part_of(self, rows: Sequence[Found], show: Callable[[Sequence[Found]], list[Item]]) -> Page[Item]:
        following = str(self.end) if self.end < len(rows) else None
        return Page(items=show(rows[self.end - self.limit : self.end]), next_cursor=following)

    @property
    def end(self) -> int:
        """How many items such a list has up to the end of this page."""
        return (self._number() if self.cursor else 0) + self.limit

    def _number(self) -> int:
        return int(self._cursor("[0-9]{1,15}"))

    def _cursor(self, pattern: str) -> str:
        if not (self.cursor and re.fullmatch(pattern, self.cursor)):
            raise InvalidInput("The cursor is not from this list.", "Pass `next_cursor` as it came.", field="cursor")
        return self.cursor


def each(shape: type[Shown]) -> Callable[[Sequence[Any]], list[Shown]]:
    return lambda rows: [shape.model_validate(row) for row in rows]


async def _window(
    limit: Annotated[int, Query(ge=1, le=200)] = 100, cursor: Annotated[str | None, Query(max_length=200)] = None
) -> Window:
    return Window(limit, cursor)


Paging = Annotated[Window, Depends(_window)]
