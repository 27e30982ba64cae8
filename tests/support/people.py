"""A person using the REST API."""

import os
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

from support.server import ADMIN_PASSWORD, client, eventually

PASSWORD = "a-members-password"


def git(folder, *words):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    isolated = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "GIT_TERMINAL_PROMPT": "0"}
    done = subprocess.run(["git", *identity, *words], cwd=folder, env=isolated, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def repository_with(folder, files, branch="main"):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    git(folder, "init", "-q", "-b", branch)
    git(folder, "add", "--all")
    git(folder, "commit", "-qm", "Start")
    return folder


class Person:
    """`http` gives raw responses; `get`, `post` and the rest expect success and give the JSON."""

    def __init__(self, server, username="admin", password=ADMIN_PASSWORD, token=None):
        self.server, self.username = server, username
        self.http = client(server.url, timeout=120)
        if token is None:
            response = self.http.post("/api/auth/login", data={"username": username, "password": password})
            token = response.raise_for_status().json()["access_token"]
        self.token = token
        self.http.headers["Authorization"] = f"Bearer {token}"

    def call(self, method, path, **request):
        response = self.http.request(method, path, **request)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def get(self, path, /, **query):
        return self.call("GET", path, params=query)

    def post(self, path, /, **body):
        return self.call("POST", path, json=body)

    def put(self, path, /, **body):
        return self.call("PUT", path, json=body)

    def patch(self, path, /, **body):
        return self.call("PATCH", path, json=body)

    def delete(self, path, /, **query):
        return self.call("DELETE", path, params=query)

    def refused(self, method, path, /, **body):
        """The problem document of a request that must fail."""
        response = self.http.request(method, path, json=body or None)
        assert response.is_client_error, f"{method} {path}: {response.status_code} {response.text}"
        return response.json()

    def items(self, path, /, **query):
        found, cursor = [], {}
        while True:
            page = self.get(path, limit=200, **query, **cursor)
            found += page["items"]
            if not page["next_cursor"]:
                return found
            cursor = {"cursor": page["next_cursor"]}

    def new_member(self, **fields):
        username = f"user-{uuid.uuid4().hex[:8]}"
        user = self.post("/api/users", username=username, password=PASSWORD, **fields)
        member = Person(self.server, username, PASSWORD)
        member.id = user["id"]
        return member

    def new_tenant(self, **lent):
        """The first admin of a new organisation."""
        name = f"tenant-{uuid.uuid4().hex[:8]}"
        organisation = self.post("/api/organisations", name=name, username=name, password=PASSWORD, **lent)
        admin = Person(self.server, name, PASSWORD)
        admin.id, admin.organisation = admin.get("/api/auth/me")["id"], f"/api/organisations/{organisation['id']}"
        return admin

    def new_project(self, check="true", **fields):
        """Without challenger or briefings unless asked, so that a test's model sees only what the test is about."""
        body = {"name": "Greeter", "brief": "A library that greets people.", "check_command": check, **fields}
        body.setdefault("challenger", False)
        body.setdefault("reflects", False)
        project = self.post("/api/projects", **body)
        return Project(self, project["id"], project["iteration_id"])

    def new_change(self, check="true", **fields):
        """On the short track, which reaches coding at half the cost. For tests that need no document or requirement."""
        return self.new_project(check, track="short", **fields)


class Project:
    """One iteration of a project, as its reviewer sees it."""

    def __init__(self, person, project_id, iteration_id):
        self.person, self.id, self.iteration_id = person, project_id, iteration_id
        self.path = f"/api/projects/{project_id}"

    def next_iteration(self, brief="Say goodbye too."):
        return Project(self.person, self.id, self.person.post("/api/iterations", project_id=self.id, brief=brief)["id"])

    def stages(self):
        return self.person.items("/api/stages", iteration_id=self.iteration_id)

    def stage(self, number, *statuses):
        """Waits until it has one of the statuses, if any is given."""
        return _when(lambda: self.stages()[number], statuses)

    def stage_path(self, number, action):
        return f"/api/stages/{self.stage(number)['id']}/{action}"

    def start(self, number):
        return self.person.post(self.stage_path(number, "start"))

    def approve(self, number, **body):
        return self._decide(self.stage(number, "in_review"), "approve", **body)

    def reject(self, number, comment, **body):
        return self._decide(self.stage(number, "in_review"), "reject", comment=comment, **body)

    def documents(self, number):
        return self.person.items("/api/documents", stage_id=self.stage(number)["id"])

    def tasks(self):
        return {task["key"]: task for task in self.person.items("/api/tasks", iteration_id=self.iteration_id)}

    def task(self, key, *statuses):
        return _when(lambda: self.tasks().get(key), statuses)

    def task_path(self, key, action=""):
        return f"/api/tasks/{self.task(key)['id']}/{action}".rstrip("/")

    def review(self, key, verdict="approve", **body):
        return self._review(self.task(key, "in_review"), verdict, **body)

    def land(self, *keys):
        for key in keys:
            self.review(key)
            self.task(key, "merged")

    def revisions(self, key):
        return self.person.items("/api/revisions", task_id=self.task(key)["id"])

    def questions(self, count=1):
        """Waits until that many are open."""

        def read():
            return self.person.items("/api/questions", iteration_id=self.iteration_id, status="open")

        eventually(lambda: len(read()) == count, lambda: f"{count} questions in {read()} {self.tasks()}")
        return read()

    def answer(self, question, answer, **body):
        return self.person.post(f"/api/questions/{question['id']}/answer", answer=answer, **body)

    def events(self, **query):
        return self.person.items("/api/events", project_id=self.id, order="oldest", **query)

    def reach(self, number):
        """Approves everything before this stage, which is then ready. 8 delivers."""
        for earlier in range(number):
            if (stage := self.stage(earlier))["status"] not in ("approved", "waived"):
                self._decide(self._finish(stage), "approve")
        return self

    def finish(self, number):
        """Starts the stage if need be, and approves its tasks until it is in review."""
        return self._finish(self.stage(number))

    def coding(self):
        self.reach(5).start(5)
        return self

    def clone(self, branch=None):
        branch = branch or self.person.get(f"/api/iterations/{self.iteration_id}")["branch"]
        folder = Path(tempfile.mkdtemp(dir=self.person.server.folder))
        url = f"http://git:{self.person.token}@127.0.0.1:{self.person.server.port}/git/{self.id}.git"
        git(folder, "clone", "-q", "--branch", branch, url, ".")
        return folder

    def _decide(self, stage, action, **body):
        return self.person.post(f"/api/stages/{stage['id']}/{action}", version=stage["version"], **body)

    def _review(self, task, verdict="approve", **body):
        return self.person.post(f"/api/tasks/{task['id']}/review", verdict=verdict, commit=task["commit"], **body)

    def _finish(self, stage):
        path = f"/api/stages/{stage['id']}"
        if stage["status"] == "ready":
            self.person.post(f"{path}/start")
            time.sleep(0.04)  # A look at once would be wasted.
        return eventually(lambda: self._nudge(self.person.get(path)), lambda: f"{stage}: {self.tasks()}")

    def _nudge(self, stage):
        assert stage["status"] != "failed", stage["error"]
        for task in self.tasks().values() if stage["number"] >= 5 else ():
            assert task["status"] != "failed", task["error"]
            if task["status"] == "in_review":
                self._review(task)
        return stage["status"] == "in_review" and stage


def _when(read, statuses):
    def probe():
        found = read()
        return found if found and (not statuses or found["status"] in statuses) else None

    return eventually(probe, lambda: f"{statuses} in {read()}")
