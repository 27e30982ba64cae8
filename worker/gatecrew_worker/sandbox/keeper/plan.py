"""What the server asks of a keeper. It travels as one line of JSON."""

from typing import TypedDict

# What root is called inside a user namespace. PostgreSQL, for one, refuses to run as root.
NOBODY = 65534


class Confinement(TypedDict):
    abi: int
    namespaces: bool
    readable: list[str]
    listable: list[str]
    writable: list[str]


class Plan(TypedDict):
    argv: list[str]
    variables: dict[str, str]
    folder: str
    temporary: str
    """Where the keeper makes the command's private HOME and TMPDIR."""
    confinement: Confinement | None
