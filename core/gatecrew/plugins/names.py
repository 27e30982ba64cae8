"""How a plug-in is named where built-in things are named too: among a role's tools, and as a provider's kind."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

PREFIX = "plugin:"
PrefixedName = Annotated[str, Field(pattern=r"^plugin:[A-Za-z0-9_.-]{1,100}$")]


def plugins_among(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name.removeprefix(PREFIX) for name in names if name.startswith(PREFIX))
