"""`gatecrew project`."""

from typing import Annotated, Literal

import typer

from gatecrew_cli import inputs
from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.client.profile import Bookmarks
from gatecrew_cli.client.work import Work
from gatecrew_cli.command import Group, Yes
from gatecrew_cli.commands import archives, environment, oversight, upstream
from gatecrew_cli.views import screen

group = Group("project")
Ref = Annotated[str | None, typer.Option(help="A commit, branch or tag. Default: the iteration's branch.")]


@group.add("list")
def list_projects(api: Api, archived: Annotated[bool, typer.Option("--archived")] = False) -> list[Json]:
    """List your projects, or the archived ones."""
    items, chosen = api.items("/projects", archived=archived), Bookmarks.of(api).recall("project")
    columns: dict[str, screen.Cell] = {
        "": lambda project: "*" if project["id"] == chosen else "",
        "Name": lambda project: project["name"] + (" (replayed)" if project["demo"] else ""),
        "Stage": "stage",
        "Status": lambda each: screen.state(
            each["stage_status"] if each["iteration_status"] == "open" else each["iteration_status"]
        ),
        "You": "role",
        "Id": "id",
    }
    screen.table(items, columns, "There are none. `gatecrew create` makes one.")
    return items


@group.add("rename")
def rename(work: Work, name: str) -> Json:
    """Give the project another name."""
    return _change(work, f"is now called {name}", name=name)


@group.add("max-tier")
def max_tier(work: Work, tier: Annotated[int, typer.Argument(min=1, max=4)]) -> Json:
    """Set the highest isolation tier that any role gets here. Only an admin can set 4."""
    return _change(work, f"allows tier {tier} at most", max_tier=tier)


@group.add("archive")
def archive(work: Work) -> Json:
    """Put the project away, keeping everything."""
    return _change(work, "is archived", archived=True)


@group.add("restore")
def restore(work: Work) -> Json:
    """Bring an archived project back."""
    return _change(work, "is restored", archived=False)


@group.add("transfer")
def transfer(work: Work, username: str, yes: Yes = False) -> Json:
    """Make someone else the owner. You stay as a reviewer."""
    inputs.confirm(f"Give {work.project['name']} to {username}? Only they can give it back.", yes)
    project = work.api.post(f"{work.path}/transfer", username=username)
    screen.done(f"{username} now owns {project['name']}.")
    return project


@group.add("delete")
def delete(
    work: Work, confirm: Annotated[str | None, typer.Option(metavar="NAME", help="The project's name.")] = None
) -> Json:
    """Delete the project and all that it holds."""
    name = work.project["name"]
    if confirm is None:
        inputs.require_terminal(f"Deleting {name} needs your confirmation.", "Give its name with --confirm.")
        screen.say(f"This deletes {name} for good, with its repository, documents and packages.", style="red")
        confirm = typer.prompt("Type its name to go on")
    work.api.delete(work.path, confirm=confirm)
    screen.done(f"Deleted {name}.")
    return work.project


group.add("export")(archives.export_project)
group.add("import")(archives.import_project)
group.add("source")(upstream.source)
group.add("sync")(upstream.sync)
group.add("checks")(environment.checks)
group.add("propose")(environment.propose)
group.add("services")(environment.services)
group.add("variables")(environment.variables)
group.add("run")(environment.run)
group.add("quarantine")(environment.quarantine)
group.add("red-lines")(oversight.red_lines)
group.add("challenger")(oversight.challenger)
group.add("briefings")(oversight.briefings)


@group.add("members")
def members(work: Work) -> list[Json]:
    """List who belongs to the project."""
    screen.table(items := work.api.items(f"{work.path}/members"), {"Username": "username", "Role": "role"})
    return items


@group.add("add-member")
def add_member(work: Work, username: str, role: Literal["viewer", "reviewer"] = "reviewer") -> Json:
    """Add someone, or change their role."""
    member = work.api.put(f"{work.path}/members", username=username, role=role)
    screen.done(f"{member['username']} is a {role} of {work.project['name']}.")
    return member


@group.add("remove-member")
def remove_member(work: Work, username: str) -> Json:
    """Remove someone, or leave."""
    member = pick(work.api.items(f"{work.path}/members"), username, "member", "username")
    work.api.delete(f"{work.path}/members/{member['user_id']}")
    screen.done(f"Removed {member['username']} from {work.project['name']}.")
    return member


@group.add("releases")
def releases(work: Work) -> list[Json]:
    """List the approved deliveries."""
    items = work.api.items(f"{work.path}/releases")
    screen.table(items, {"Tag": "tag", "Commit": _short_commit, "Bytes": "size", "Approved": "created_at"})
    return items


@group.add("commits")
def commits(
    work: Work, ref: Ref = None, limit: Annotated[int, typer.Option("--limit", "-n", min=1)] = 30
) -> list[Json]:
    """List the latest commits."""
    items = work.api.items(f"{work.path}/commits", limit, ref=ref or work.iteration()["tip"])
    screen.table(items, {"Commit": _short_commit, "Subject": "subject", "When": "committed_at"})
    return items


@group.add("ls")
def list_files(work: Work, path: Annotated[str, typer.Argument()] = "", ref: Ref = None) -> list[Json]:
    """List a folder of the repository."""
    items = work.api.items(f"{work.path}/tree", path=path, ref=ref or work.iteration()["tip"])
    screen.table(items, {"Path": "path", "Kind": "kind"}, "It is empty.")
    return items


@group.add("cat")
def show_file(work: Work, path: str, ref: Ref = None) -> Json:
    """Read a file of the repository."""
    file = work.api.get(f"{work.path}/file", path=path, ref=ref or work.iteration()["tip"])
    screen.say("It is binary or too large; clone the project.\n" if file["text"] is None else file["text"], end="")
    return file


def _short_commit(item: Json) -> str:
    return str(item["commit"][:12])


def _change(work: Work, outcome: str, **change: object) -> Json:
    project = work.api.patch(work.path, **change)
    screen.done(f"{work.project['name']} {outcome}.")
    return project
