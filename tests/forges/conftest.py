from dataclasses import dataclass

import pytest

from support.forge import FORGES, Forge
from support.hooks import Hooks
from support.model import planned
from support.people import Project
from support.server import eventually


@dataclass
class Linked:
    """A short-track project that follows a stand-in forge."""

    forge: Forge
    project: Project
    hooks: Hooks

    def get(self, path, **query):
        return self.project.person.get(path, **query)

    def iteration(self):
        return self.get(f"/api/iterations/{self.project.iteration_id}")

    def head(self):
        return self.get(self.project.path)["head"]

    def pull(self):
        return self.get("/api/pull-requests", iteration_id=self.project.iteration_id)["items"][0]

    def ask(self, **body):
        return self.project.person.post("/api/pull-requests", iteration_id=self.project.iteration_id, **body)

    def sent(self):
        """Waits until the forge has the tip."""
        eventually(lambda: (self.pull()["pushed"], self.pull()["wanted"]) == (self.iteration()["tip"], None), self.pull)
        return self.forge.pulls[self.pull()["number"] - 1]

    def send(self, **body):
        self.project.coding().finish(5)
        self.ask(**body)
        return self.sent()

    def proposals(self, status="open"):
        return self.project.person.items("/api/proposals", project_id=self.project.id, status=status)

    def accept(self, **body):
        """Goes on in the iteration that it starts, if it does."""
        [proposal] = self.proposals()
        path = f"/api/proposals/{proposal['id']}/accept"
        accepted = self.project.person.post(path, version=proposal["version"], **body)
        self.project.iteration_id = accepted["started_id"] or self.project.iteration_id
        return accepted

    def ci(self):
        """Gitee has no hook for CI."""
        return Hooks(self.project, "generic") if self.forge.kind == "gitee" else self.hooks

    def rules(self, **rules):
        return self.project.person.patch(f"{self.project.path}/forge", **rules)


@pytest.fixture
def link(model, tmp_path):
    forges = []

    def start(person, kind="github", **fields):
        model.plan = [planned("T1", requirements=[])]
        forges.append(forge := Forge(kind, tmp_path))
        project = forge.project_of(person, **{"track": "short", **fields})
        return Linked(forge, project, Hooks(project, kind))

    yield start
    for forge in forges:
        forge.__exit__()


@pytest.fixture
def github(link, admin):
    return link(admin)


@pytest.fixture(params=FORGES)
def each(request, link, admin):
    return link(admin, request.param)
