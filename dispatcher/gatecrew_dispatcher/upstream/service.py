"""Bringing in new upstream commits. The default branch mirrors upstream, and open iterations are rebased onto it."""

from pathlib import Path

from gatecrew.errors import Conflict, InvalidInput
from gatecrew.git.command import GitError
from gatecrew.git.repository import EMPTY_TREE, Repository
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.iterations.state import require_active, require_real
from gatecrew_dispatcher.landing.branch import complete_move, move_default_branch
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.releases.publishing import mirror_default_branch
from gatecrew_dispatcher.repositories.credentials import Credentials
from gatecrew_dispatcher.repositories.fetching import fetch
from gatecrew_dispatcher.repositories.sources import Source, source_of
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Caller


def remember_source(runtime: Runtime, project: Project, source: Source, credentials: Credentials) -> None:
    project.source, project.source_trusted = source.shown, source.trusted
    secret = credentials.token or credentials.ssh_key
    project.sealed_credentials = (
        runtime.keys.seal(credentials.model_dump_json(), only_for=source.shown) if secret else None
    )


def credentials_for(source: Source, given: Credentials | None) -> Credentials:
    """Those typed into a URL are taken out of it and kept like any others."""
    return given or Credentials.model_construct(username=source.username, token=source.token)


def change_source(runtime: Runtime, caller: Caller, project: Project, address: str, given: Credentials | None) -> None:
    source = source_of(address, runtime.settings, trusted=caller.is_admin)
    credentials = credentials_for(source, given)
    fetch(runtime.repository(project.id), source, credentials, None)
    with runtime.write(caller) as tx:
        project = find(tx.session, caller, Project, project.id, "owner")
        require_active(project)
        remember_source(runtime, project, source, credentials)
        tx.emit("project.source_changed", project, source=source.shown)


def sync(runtime: Runtime, caller: Caller, project: Project, *, discard: bool) -> bool:
    if not project.source:
        raise Conflict("The project has no repository to follow.", "Set one, or send a bundle.", code="no_source")
    sealed = project.sealed_credentials
    credentials = Credentials.model_validate_json(
        runtime.keys.unseal(sealed, only_for=project.source) if sealed else "{}"
    )
    source = source_of(project.source, runtime.settings, trusted=project.source_trusted)
    _, commit = fetch(runtime.repository(project.id), source, credentials, project.default_branch)
    return bool(commit and _follow(runtime, caller, project, project.default_branch, commit, discard=discard))


def sync_from_bundle(
    runtime: Runtime, caller: Caller, project: Project, bundle: Path, branch: str, *, discard: bool
) -> bool:
    with bundle.open("rb") as file:
        # git would also take a file that points to some repository on this server.
        if file.read(16) not in (b"# v2 git bundle\n", b"# v3 git bundle\n"):
            raise InvalidInput(
                "The body is not a git bundle.", f"Make one with `git bundle create FILE {branch}`.", field="body"
            )
    source = Source("bundle", str(bundle), "the bundle", trusted=True, variables={"GIT_ALLOW_PROTOCOL": "file"})
    _, commit = fetch(runtime.repository(project.id), source, Credentials(), branch)
    if not commit:
        raise InvalidInput(
            f"The bundle has no branch {branch}.", f"Make it with `git bundle create FILE {branch}`.", field="branch"
        )
    return _follow(runtime, caller, project, branch, commit, discard=discard)


def _follow(runtime: Runtime, caller: Caller, seen: Project, branch: str, commit: str, *, discard: bool) -> bool:
    """Returns whether the default branch moved."""
    require_active(seen)
    require_real(seen)
    repository, tree = runtime.repository(seen.id), runtime.repository(seen.id).tree_of(commit)
    if branch == seen.default_branch and (commit == seen.head or (commit == seen.upstream and not discard)):
        return False
    delivered = seen.head != seen.upstream and seen.head_tree != EMPTY_TREE
    if delivered and not discard and not _has_work_of(repository, commit, tree, seen.head):
        raise Conflict(
            "Upstream has moved on without the latest delivery, which following it would leave behind.",
            "Merge the delivery upstream first, or discard it; its tag and package stay.",
            code="delivery_not_upstream",
        )
    with runtime.write(caller) as tx:
        project = find(tx.session, caller, Project, seen.id, "reviewer")
        if project.head != seen.head:
            raise Conflict("The default branch moved meanwhile.", "Try again.")
        project.default_branch, project.upstream = branch, commit
        tx.emit("project.synced", project, branch=branch, commit=commit, was=project.head)
        rebased = move_default_branch(tx, project, commit, tree)
    mirror_default_branch(runtime, seen.id)
    for iteration in rebased:
        complete_move(runtime, iteration)
    return True


def _has_work_of(repository: Repository, upstream: str, tree: str, head: str) -> bool:
    """Also after a squash or a rebase: merging the delivery once more would change nothing."""
    try:
        return repository.run("merge-tree", "--write-tree", upstream, head).decode().strip() == tree
    except GitError:
        return False
