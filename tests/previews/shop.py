"""A project that can be previewed, and a browser's part in visiting it."""

import tempfile
from pathlib import Path

import httpx2

from support.people import repository_with
from support.server import client, eventually

RUN = {"command": "python3 app.py", "setup_command": "echo run >run.installed", "path": "/welcome"}


def shop(person, run=RUN, **fields):
    """Its tip has passed the checks, and T1 is in review."""
    files = {"app.py": Path(__file__).with_name("app.py").read_text(), ".gitignore": "*.installed"}
    origin = repository_with(Path(tempfile.mkdtemp(dir=person.server.folder)), files)
    project = person.new_change(repository=str(origin), run=run, **fields).coding()
    project.task("T1", "in_review")
    return project


def settled(person, preview, *passing):
    def probe():
        found = person.get(f"/api/previews/{preview['id']}")
        return found["status"] not in ("starting", *passing) and found

    return eventually(probe)


def started(project, **fields):
    return settled(project.person, project.person.post("/api/previews", project_id=project.id, **fields))


def visit(person, preview):
    browser = client(preview["url"], timeout=60)
    assert browser.get(person.post(f"/api/previews/{preview['id']}/open")["url"]).status_code == 303
    return browser


def is_closed(preview):
    try:
        with client(preview["url"]) as http:
            http.get("/")
    except httpx2.TransportError:
        return True
    return False
