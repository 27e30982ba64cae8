"""Which project a checkout belongs to, and bringing that project to the checkout's branch."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from gatecrew.errors import Conflict
from gatecrew_cli.client.api import Api, Json
from gatecrew_cli.client.checkout import Checkout
from gatecrew_cli.client.profile import Bookmarks
from gatecrew_cli.client.work import Work

_COMMITS_COMPARED = 200


def linked_project(api: Api, checkout: Checkout) -> str | None:
    """The id of the project that was last used from this repository, or else of one imported from its path."""
    projects, remembered = api.items("/projects"), Bookmarks.of(api).recall(f"checkout {checkout.git_folder}")
    imported = [project for project in projects if _is_source(api, project, checkout) and not project["archived"]]
    found = [project for project in projects if project["id"] == remembered] or imported
    return str(found[0]["id"]) if found else None


def link(work: Work, checkout: Checkout) -> None:
    """It is kept in the config folder, so that nothing is written to the repository."""
    work.bookmarks.keep(f"checkout {checkout.git_folder}", work.project["id"])
    work.bookmarks.keep(f"has checkout {work.project['id']}", True)
    work.bookmarks.keep("project", work.project["id"])


def has_own_repository(work: Work) -> bool:
    return bool(work.project["source"] or work.bookmarks.recall(f"has checkout {work.project['id']}"))


def free_name(api: Api, checkout: Checkout) -> str:
    taken, name = {project["name"].casefold() for project in api.items("/projects")}, checkout.top.name
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each.casefold() not in taken)


def shared_commits(work: Work, checkout: Checkout, ref: str) -> list[str]:
    """The latest commits of the project's `ref` that the checkout has too."""
    commits = work.api.items(f"{work.path}/commits", _COMMITS_COMPARED, ref=ref)
    return checkout.holding(each["commit"] for each in commits)


def unrelated(work: Work) -> Conflict:
    message = f"This repository shares no recent commit with the project {work.project['name']}."
    return Conflict(message, "Name another project with -p, or pull its commits first.", code="unrelated")


def require_movable(work: Work, checkout: Checkout, branch: str) -> None:
    """Sending a branch makes it the project's default one, and every open iteration is rebased onto it."""
    project = work.project
    if (branch, checkout.commit_of("HEAD")) == (project["default_branch"], project["head"]):
        return
    if project["source"] and not _is_source(work.api, project, checkout):
        raise Conflict(
            f"{project['name']} follows {project['default_branch']} of {project['source']}, and this checkout differs.",
            "Run `gatecrew project sync` and pull, or ask for the change there with `gatecrew iteration new --short`.",
            code="follows_source",
        )
    iterations = work.api.items("/iterations", project_id=project["id"])
    live = [str(each["number"]) for each in iterations if each["status"] in ("open", "paused")]
    if live and branch != project["default_branch"] and not awaits_checks(project):
        raise Conflict(
            f"Iteration {', '.join(live)} is still open on {project['default_branch']}, and would move to {branch}.",
            f"Switch to {project['default_branch']}, or first finish it or run `gatecrew iteration abandon`.",
            code="other_branch",
        )


def awaits_checks(project: Json) -> bool:
    """Its first change stopped at the proposed checks, so that iteration has not begun."""
    state = project["iteration_number"], project["iteration_status"], project["stage"], project["stage_status"]
    return not project["checks"] and state == (1, "open", 4, "ready")


def send_branch(work: Work, checkout: Checkout, branch: str, known: list[str], *, discard: bool = False) -> None:
    with TemporaryDirectory() as folder:
        checkout.write_bundle(bundle := Path(folder, "bundle"), branch, known)
        with bundle.open("rb") as content:
            work.api.call("POST", f"{work.path}/bundle", params={"branch": branch, "discard": discard}, content=content)


def _is_source(api: Api, project: Json, checkout: Checkout) -> bool:
    return api.is_local and project["source"] == str(checkout.top)
