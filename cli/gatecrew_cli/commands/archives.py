"""`gatecrew project export` and `gatecrew project import`."""

from pathlib import Path
from typing import Annotated

import typer

from gatecrew_cli.client.api import Api, Json
from gatecrew_cli.client.profile import Bookmarks
from gatecrew_cli.client.work import Work
from gatecrew_cli.saving import new_file
from gatecrew_cli.views import screen


def export_project(work: Work, file: Annotated[Path, typer.Argument(help="A new file, such as shop.zip.")]) -> Json:
    """Save the project with its history, and without credentials or accounts."""
    with new_file(file) as draft:
        work.api.download(f"{work.path}/export", draft)
    screen.done(f"Saved {work.project['name']} as {file} ({file.stat().st_size:,} bytes).")
    return {"file": str(file.resolve()), "size": file.stat().st_size}


def import_project(
    api: Api,
    file: Annotated[Path, typer.Argument(help="A file that `gatecrew project export` wrote.")],
    name: Annotated[str | None, typer.Option(help="Default: the one that it had.")] = None,
) -> Json:
    """Make a project of your own from an export."""
    with file.open("rb") as content:
        project = api.call("POST", "/projects/import", params={"name": name} if name else {}, content=content)
    Bookmarks.of(api).keep("project", project["id"])
    screen.done(f"Imported {project['name']}.")
    if project["iteration_status"] == "paused":
        screen.hint("Read its documents and checks, then go on with", "gatecrew iteration resume")
    return project
