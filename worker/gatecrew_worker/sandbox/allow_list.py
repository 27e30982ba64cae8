"""The hosts that set-up, or a role of tier 3, may reach."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from gatecrew.isolation import HOST_NAME, HOST_RULE

from .protocol import SandboxError

WEB_PORTS = (80, 443)


@dataclass(frozen=True)
class AllowList:
    rules: frozenset[tuple[str, int]]

    @classmethod
    def parse(cls, entries: Iterable[str]) -> Self:
        rules = set()
        for entry in entries:
            if not (match := re.fullmatch(HOST_RULE, entry.strip().lower())):
                raise SandboxError(f"{entry!r} is not a package host.", "Write name, *.name or name:port.")
            name, address, port = match.groups()
            rules |= {(name or address, number) for number in ([int(port)] if port else WEB_PORTS)}
        return cls(frozenset(rules))

    def allows(self, host: str, port: int) -> bool:
        if (host, port) in self.rules:
            return True
        # Anything but a plain name could mean one host to us and another to the resolver.
        suffixes = (name[1:] for name, number in self.rules if name.startswith("*.") and number == port)
        return bool(re.fullmatch(HOST_NAME, host)) and host.endswith(tuple(suffixes))
