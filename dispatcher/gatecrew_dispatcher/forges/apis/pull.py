"""A pull request as its forge has it."""

from dataclasses import dataclass
from typing import Literal

PullState = Literal["open", "merged", "closed"]


@dataclass(frozen=True)
class Pull:
    number: int
    url: str
    state: PullState
    base: str
