"""The project and iteration that a command is about."""

import shlex
from dataclasses import dataclass

from gatecrew.errors import InvalidInput, NotFound
from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.client.profile import Bookmarks

PASSED = ("approved", "waived")
CODING, INTEGRATION_TEST = 5, 6


@dataclass(frozen=True)
class Work:
    api: Api
    bookmarks: Bookmarks
    project: Json
    iteration_id: str
    options: str = ""
    """What a suggested command needs in order to mean this work too."""

    @classmethod
    def named(cls, api: Api, bookmarks: Bookmarks, name: str | None, number: int | None) -> "Work":
        projects, remembered = api.items("/projects"), bookmarks.recall("project")
        if not name and not remembered and len(projects) == 1:
            remembered = projects[0]["id"]
        if not name and remembered not in (project["id"] for project in projects):
            raise InvalidInput(
                "No project is chosen.", "Give --project, or run `gatecrew use NAME` or `gatecrew create`."
            )
        project = pick(projects, name or remembered, "project")
        iteration_id, options = project["iteration_id"], f" -p {shlex.quote(name)}" if name else ""
        if number is not None:
            iterations = api.items("/iterations", project_id=project["id"])
            iteration_id = pick(iterations, number, "iteration", "number")["id"]
            options += f" --iteration {number}"
        return cls(api, bookmarks, project, iteration_id, options)

    @classmethod
    def on(cls, api: Api, iteration: Json) -> "Work":
        """Its suggestions name the project and the iteration only where a bare command would mean another."""
        bookmarks, project = Bookmarks.of(api), api.get(f"/projects/{iteration['project_id']}")
        options = "" if bookmarks.recall("project") == project["id"] else f" -p {project['id']}"
        if iteration["id"] != project["iteration_id"]:
            options += f" --iteration {iteration['number']}"
        return cls(api, bookmarks, project, iteration["id"], options)

    @property
    def path(self) -> str:
        return f"/projects/{self.project['id']}"

    def suggest(self, words: str) -> str:
        return f"gatecrew {words}{self.options}"

    def iteration(self) -> Json:
        return self.api.get(f"/iterations/{self.iteration_id}")

    def tip_checks(self) -> Json | None:
        return self.api.get_if_any(f"/iterations/{self.iteration_id}/checks")

    def pull_request(self) -> Json | None:
        """The newest."""
        return next(iter(self.api.items("/pull-requests", at_most=1, iteration_id=self.iteration_id)), None)

    def outside_ci(self, commit: str | None = None) -> Json:
        return self.api.get("/ci", iteration_id=self.iteration_id, commit=commit)

    def red_base(self, stage: Json) -> Json | None:
        """The failed checks of the branch itself, if the stage has stopped for them."""
        run = self.tip_checks() if stage["status"] == "failed" and stage["number"] >= CODING else None
        return run if run and run["status"] == "failed" else None

    def items(self, path: str, **query: str | None) -> list[Json]:
        return self.api.items(path, iteration_id=self.iteration_id, at_most=None, **query)

    def stage(self, number: str | None = None) -> Json:
        stages = self.items("/stages")
        if number is not None:
            return pick(stages, number, "stage", "number")
        return next((stage for stage in stages if stage["status"] not in PASSED), stages[-1])

    def task(self, key: str) -> Json:
        return pick(self.items("/tasks"), key, "task", "key")

    def stacks(self) -> list[list[Json]]:
        return [stack["tasks"] for stack in self.items("/tasks/stacks")]

    def stack_of(self, task: Json) -> list[Json]:
        """Bottom first; empty for a task that stands alone."""
        return next((stack for stack in self.stacks() if any(each["id"] == task["id"] for each in stack)), [])

    def subject(self, target: str | None) -> Json:
        return self.stage(target) if target is None or target.isdecimal() else self.task(target)

    def document(self, stage: Json, version: int | None = None) -> Json:
        if not (documents := self.api.items("/documents", stage_id=stage["id"])):
            state = f"Stage {stage['number']} has no document yet: it is {stage['status']}."
            raise NotFound(state, stage["error"] or f"See `{self.suggest('status')}`.")
        return documents[-1] if version is None else pick(documents, version, "version", "version")

    def revisions(self, task: Json) -> list[Json]:
        return self.api.items("/revisions", task_id=task["id"])

    def decisions(self, subject: Json) -> list[Json]:
        return self.api.items(f"{path_of(subject)}/decisions")


def is_task(subject: Json) -> bool:
    return "key" in subject


def path_of(subject: Json) -> str:
    return f"/{'tasks' if is_task(subject) else 'stages'}/{subject['id']}"


def target_of(subject: Json) -> str:
    return str(subject["key" if is_task(subject) else "number"])


def title_of(subject: Json) -> str:
    if is_task(subject):
        return f"Task {subject['key']} ({subject['title']})"
    return f"Stage {subject['number']} ({subject['name']})"
