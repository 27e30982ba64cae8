"""What is asked of a forge's API."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal, Protocol

from gatecrew_dispatcher.forges.news import ForgeName

PullState = Literal["open", "merged", "closed"]


@dataclass(frozen=True)
class Pull:
    number: int
    url: str
    state: PullState
    base: str


class Forge(Protocol):
    """A fault that passes is raised as `TryLater`, and any other as a `GatecrewError` that names the cause."""

    def require_write_access(self) -> None: ...

    def open_pull(self, *, branch: str, base: str, title: str, text: str) -> Pull:
        """If one is open for the branch already, that one, with this text."""

    def set_text(self, number: int, text: str) -> None: ...

    def pull(self, number: int) -> Pull: ...

    def post_status(self, commit: str, *, name: str, passed: bool, description: str, url: str) -> None: ...


def usual_api_url(forge: ForgeName, origin: str) -> str:
    """For a repository whose pages are at `origin`, such as https://github.com."""
    raise NotImplementedError


def connect(
    forge: ForgeName, api_url: str, repository: str, token: str, allowed_networks: Sequence[str] | None
) -> AbstractContextManager[Forge]:
    """`allowed_networks` is None for an address that an admin entered, which is not guarded."""
    raise NotImplementedError
