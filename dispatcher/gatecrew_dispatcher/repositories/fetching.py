"""Copying the user's default branch into a project's repository."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import uuid4

from gatecrew.errors import InvalidInput, Outage
from gatecrew.git.command import GitError
from gatecrew.git.limited import run_git_within
from gatecrew.git.repository import Repository
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.repositories.credentials import Credentials, access_to
from gatecrew_dispatcher.repositories.download import download
from gatecrew_dispatcher.repositories.inflation import require_bounded_tree
from gatecrew_dispatcher.repositories.sources import Source

FETCH_SECONDS = 1800
_PASSING = re.compile(
    r"returned error: (408|429|5\d\d)|HTTP (408|429|5\d\d)|resolve host|Failed to connect|Connection (refused|reset)"
    r"|timed out|took over|Empty reply|early EOF|stale info"
)


class SourceAway(InvalidInput, Outage):
    """To whoever typed the address, a reason to check it; to an errand, a reason to try again."""


@dataclass(frozen=True)
class Head:
    branch: str
    commit: str
    tree: str


def found_repository(
    repository: Repository, source: Source | None, credentials: Credentials, branch: str | None
) -> Head:
    Repository.create(repository.path)
    name, commit = fetch(repository, source, credentials, branch) if source else (branch or "main", None)
    commit = commit or repository.commit(repository.run("mktree").decode().strip(), None, "chore: start\n", now())
    head = Head(usable_branch(repository, name), commit, repository.tree_of(commit))
    set_default_branch(repository, head.branch, commit)
    return head


def set_default_branch(repository: Repository, branch: str, commit: str) -> None:
    # An earlier `fix` would stand in the way of `fix/typo`. Its commits stay, under upstream's refs and the tags.
    if (earlier := repository.run("symbolic-ref", "HEAD").decode().strip()) != f"refs/heads/{branch}":
        repository.run("update-ref", "-d", earlier)
    repository.move(f"refs/heads/{branch}", commit)
    repository.run("symbolic-ref", "HEAD", f"refs/heads/{branch}")


def usable_branch(repository: Repository, branch: str) -> str:
    valid = (
        repository.run("check-ref-format", "--normalize", f"refs/heads/{branch}", exit_codes=(0, 1)).decode().strip()
    )
    if valid != f"refs/heads/{branch}" or branch.startswith("-") or branch.partition("/")[0] in ("gatecrew", "HEAD"):
        raise InvalidInput(f"{branch} cannot be the default branch.", "Name another branch.", field="branch")
    return branch


def is_passing(error: GitError) -> bool:
    return bool(_PASSING.search(error.message))


def fetch(
    repository: Repository, source: Source, credentials: Credentials, branch: str | None
) -> tuple[str, str | None]:
    """The branch, by default the source's own default, and its commit unless the source is empty."""
    wanted = f"refs/heads/{usable_branch(repository, branch)}" if branch else "HEAD"
    with access_to(source, credentials, repository) as environment, _as_import_from(source):

        def git(*arguments: str) -> str:
            return run_git_within(FETCH_SECONDS, arguments, environment).decode(errors="replace")

        listed = git("ls-remote", "--symref", "--", source.location, wanted)
        default = re.search(r"^ref: refs/heads/(\S+)\tHEAD$", listed, re.MULTILINE)
        name = branch or (default[1] if default else "main")
        if not re.search(rf"^[0-9a-f]+\t{re.escape(wanted)}$", listed, re.MULTILINE):
            if git("ls-remote", "--heads", "--", source.location):
                raise InvalidInput(
                    f"The repository has no {branch or 'default branch'}.", "Name one that it has.", field="branch"
                )
            return name, None
        # A ref for each fetch, so that commits which the source later drops stay, with the work that rests on them.
        kept = f"refs/gatecrew/upstream/{uuid4().hex}"
        command = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--update-shallow")
        if source.kind in ("web", "ssh"):
            commit = download(repository, (*command, "--", source.location, wanted), environment, FETCH_SECONDS)
            repository.move(kept, commit)
        else:
            git(*command, "--no-write-fetch-head", "--", source.location, f"+{wanted}:{kept}")
    require_bounded_tree(repository, kept)
    return name, repository.resolve(kept)


@contextmanager
def _as_import_from(source: Source) -> Iterator[None]:
    try:
        yield
    except GitError as error:
        cause = error.message.replace(source.location, source.shown)
        remedy = "Check the address and the credentials, and that the server may read it."
        raise (SourceAway if is_passing(error) else InvalidInput)(
            f"The import failed: {cause}", remedy, code="import_failed", field="repository"
        ) from None
