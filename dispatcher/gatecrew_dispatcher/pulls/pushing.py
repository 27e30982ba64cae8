"""The only writes to a user's repository: to a branch of our own, and never over a commit that is not ours."""

from collections.abc import Collection

from gatecrew.errors import Conflict
from gatecrew.git.command import GitError
from gatecrew.git.limited import run_git_within
from gatecrew_dispatcher.errands.queue import TryLater
from gatecrew_dispatcher.forge_links.models import ForgeLink
from gatecrew_dispatcher.forge_links.service import place_on_forge, push_credentials
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.repositories.credentials import access_to
from gatecrew_dispatcher.repositories.fetching import FETCH_SECONDS, is_passing
from gatecrew_dispatcher.repositories.sources import source_of
from gatecrew_dispatcher.runtime import Runtime


class Remote:
    def __init__(self, runtime: Runtime, link: ForgeLink, project: Project) -> None:
        place_on_forge(project)
        self._source = source_of(str(project.source), runtime.settings, trusted=project.source_trusted)
        self._credentials = push_credentials(runtime, link, project)
        self._repository = runtime.repository(project.id)

    def require_ours(self, branch: str, ours: Collection[str | None]) -> str:
        """Where the branch is, or nothing if it does not exist."""
        ref = f"refs/heads/{branch}"
        listed = (line.split("\t") for line in self._git(["ls-remote"], ref).splitlines())
        found = next((commit for commit, name in listed if name == ref), "")
        if found and found not in ours:
            raise Conflict(
                f"Someone else has pushed to {branch} ({found[:8]}), so it was left as it is.",
                "Merge or close that pull request and ask for a new one, or take those commits off the branch.",
                code="branch_changed",
            )
        return found

    def push(self, branch: str, commit: str, *, over: str, dry_run: bool = False) -> None:
        ref = f"refs/heads/{branch}"
        options = ["--quiet", "--no-recurse-submodules", f"--force-with-lease={ref}:{over}"]
        self._git(["push", *options, *(["--dry-run"] if dry_run else [])], f"{commit}:{ref}")

    def _git(self, command: list[str], ref: str) -> str:
        arguments = [*command, "--", self._source.location, ref]
        with access_to(self._source, self._credentials, self._repository) as environment:
            try:
                return run_git_within(FETCH_SECONDS, arguments, environment).decode(errors="replace")
            except GitError as error:
                if is_passing(error):
                    raise TryLater(error.message) from None
                remedy = "Check that the token, or over SSH the project's key, may push a new branch."
                raise Conflict(error.message, remedy, code="push_refused") from None


def try_push(runtime: Runtime, link: ForgeLink, project: Project) -> None:
    Remote(runtime, link, project).push(f"gatecrew/test-{project.id[-6:]}", project.head, over="", dry_run=True)
