"""The hosts that set-up may reach."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from .protocol import SandboxError

WEB_PORTS = (80, 443)
NAME = r"[\w-]+(?:\.[\w-]+)*"
RULE = re.compile(rf"(?:((?:\*\.)?{NAME})|\[([0-9a-f:]+)\])(?::(\d{{1,5}}))?", re.ASCII)


@dataclass(frozen=True)
class AllowList:
    rules: frozenset[tuple[str, int]]

    @classmethod
    def parse(cls, entries: Iterable[str]) -> Self:
        rules = set()
        for entry in entries:
            if not (match := RULE.fullmatch(entry.strip().lower())):
                raise SandboxError(f"{entry!r} is not a package host.", "Write name, *.name or name:port.")
            name, address, port = match.groups()
            rules |= {(name or address, number) for number in ([int(port)] if port else WEB_PORTS)}
        return cls(frozenset(rules))

    def allows(self, host: str, port: int) -> bool:
        if (host, port) in self.rules:
            return True
        # Anything but a plain name could mean one host to us and another to the resolver.
        suffixes = (name[1:] for name, number in self.rules if name.startswith("*.") and number == port)
        return bool(re.fullmatch(NAME, host, re.ASCII)) and host.endswith(tuple(suffixes))
