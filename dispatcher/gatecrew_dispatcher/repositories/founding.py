"""A new project's repository: empty, or a copy of the user's default branch."""

import re
from dataclasses import dataclass

from gatecrew.errors import InvalidInput
from gatecrew.git.command import GitError, run_git
from gatecrew.git.repository import Repository
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.repositories.sources import Source

IMPORT_SECONDS = 1800


@dataclass(frozen=True)
class Founded:
    branch: str
    commit: str
    tree: str


def found_repository(repository: Repository, source: Source | None) -> Founded:
    Repository.create(repository.path)
    branch, commit = _import(repository, source) if source else ("main", None)
    if branch.partition("/")[0] == "gatecrew":
        raise InvalidInput(f"The branch name {branch} is reserved.", "Check out another branch.", field="repository")
    if not commit:
        commit = repository.commit(repository.run("mktree").decode().strip(), None, "chore: start\n", now())
    repository.move(f"refs/heads/{branch}", commit)
    repository.run("symbolic-ref", "HEAD", f"refs/heads/{branch}")
    return Founded(branch, commit, repository.tree_of(commit))


def _import(repository: Repository, source: Source) -> tuple[str, str | None]:
    environment = repository.environment(source.configuration) | source.variables

    def git(*arguments: str) -> str:
        try:
            return run_git(arguments, environment=environment, timeout=IMPORT_SECONDS).decode(errors="replace")
        except GitError as error:
            cause = re.sub(r"://[^/\s]*@", "://", error.message.replace(source.location, source.shown))
            remedy = "Check the address, and that the server may read it."
            raise InvalidInput(
                f"The import failed: {cause}", remedy, code="import_failed", field="repository"
            ) from None

    listed = git("ls-remote", "--symref", "--", source.location, "HEAD")
    branch = found[1] if (found := re.search(r"^ref: refs/heads/(\S+)\tHEAD$", listed, re.MULTILINE)) else "main"
    if not re.search(r"^[0-9a-f]+\tHEAD$", listed, re.MULTILINE):
        if git("ls-remote", "--heads", "--", source.location):
            raise InvalidInput("The repository's HEAD names no branch.", "Set its default branch.", field="repository")
        return branch, None
    options = ("--quiet", "--no-tags", "--no-recurse-submodules", "--update-shallow", "--no-write-fetch-head")
    git("fetch", *options, "--", source.location, "+HEAD:refs/gatecrew/upstream")
    return branch, repository.resolve("refs/gatecrew/upstream")
