"""The start of an HTTP message, which is all of it that the gateway reads. Bodies pass as they are."""

import re
from asyncio import StreamReader
from dataclasses import dataclass
from typing import Self

_FIRST_LINE = re.compile(r"[^\s]+ [^\s]+( [^\r\n]*)?", re.ASCII)
_FIELD = re.compile(r"([!#-'*+.^-`|~\w-]+):([^\r\n\0]*)", re.ASCII)


@dataclass
class Head:
    first_line: str
    fields: list[tuple[str, str]]

    @classmethod
    async def read(cls, reader: StreamReader) -> Self:
        """Strict, so that no line can mean one thing here and another to the browser or the app."""
        first_line, *lines = (await reader.readuntil(b"\r\n\r\n"))[:-4].decode("latin-1").split("\r\n")
        fields = [(field[1], field[2].strip(" \t")) for field in map(_FIELD.fullmatch, lines) if field]
        if len(fields) < len(lines) or not _FIRST_LINE.fullmatch(first_line):
            raise ValueError("This is not HTTP.")
        return cls(first_line, fields)

    @property
    def subject(self) -> str:
        """A request's target, or a response's status."""
        return self.first_line.split(" ")[1]

    def all(self, name: str) -> list[str]:
        return [value for each, value in self.fields if each.lower() == name.lower()]

    def set(self, name: str, *values: str) -> None:
        self.fields = [field for field in self.fields if field[0].lower() != name.lower()]
        self.fields += [(name, value) for value in values]

    def __bytes__(self) -> bytes:
        return "\r\n".join([self.first_line, *map(": ".join, self.fields), "", ""]).encode("latin-1")
