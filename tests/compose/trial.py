"""What `scripts/try-compose` runs. It needs a Docker engine, so it is no part of the test suite."""

import json
import os
import re
import secrets
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import httpx2

from compose.manual import follow
from compose.model import KEY, PROBE, TASKS, WITH_KEY
from support.people import PASSWORD, Person, Project, git
from support.server import eventually, free_port

HERE = Path(__file__).parent
ENVIRONMENT = os.environ | {
    "COMPOSE_FILE": f"{HERE.parents[1] / 'deploy/compose.yaml'}:{HERE / 'compose.yaml'}",
    "COMPOSE_PROJECT_NAME": f"gatecrew-trial-{secrets.token_hex(3)}",
    "GATECREW_IMAGE": "gatecrew:trial",
    "WORKER_SLOTS": "2",
    "TRIAL_PREVIEW_PORT": str(free_port()),
}
PASSPHRASE = "the trial's passphrase"
CHECK = 'node --version && psql "$DATABASE_URL" -c "select 1" && redis-cli -u "$REDIS_URL" ping'


def docker(*words):
    done = subprocess.run(["docker", *words], env=ENVIRONMENT, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.strip()


def compose(*words):
    return docker("compose", "--progress", "quiet", *words)


def shown(claim):
    print(f"ok  {claim}", flush=True)


def address_of(service):
    return docker(
        "inspect", "--format={{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}", compose("ps", "-q", service)
    )


def published_server(folder):
    port = compose("port", "dispatcher", "8000").rpartition(":")[2]
    return SimpleNamespace(url=f"http://127.0.0.1:{port}", port=port, folder=folder)


def first_admin(folder):
    server = published_server(folder)
    token = re.search(r"/setup#(\S+)", compose("logs", "dispatcher"))[1]
    body = {"token": token, "username": "admin", "password": PASSWORD}
    httpx2.post(f"{server.url}/api/setup", json=body, timeout=60, trust_env=False).raise_for_status()
    assert "<script" in httpx2.get(server.url, trust_env=False).text
    return Person(server, "admin", PASSWORD)


def within_reach(service, addresses):
    variables = [f"--env={name}={value}" for name, value in addresses.items()]
    return set(json.loads(compose("exec", "-T", *variables, service, "python3", "-c", PROBE)))


def kill_a_busy_worker(admin):
    def busy():
        workers = admin.items("/api/agents")
        return [w["name"] for w in workers if any(q["queue"] == "agents" and q["busy"] for q in w["queues"])]

    eventually(lambda: len(busy()) == 3, "all three workers to be busy")
    name = busy()[0]
    docker("kill", name.partition("-")[0])
    return name


def try_preview(admin, project):
    preview = admin.post("/api/previews", project_id=project.id)
    path = f"/api/previews/{preview['id']}"
    eventually(lambda: admin.get(path)["status"] == "running", lambda: admin.get(path))
    link = admin.post(f"{path}/open")["url"]
    with httpx2.Client(follow_redirects=True, trust_env=False) as browser:
        assert "T1.json" in browser.get(link).text


def take_a_project_through(folder):
    admin = first_admin(folder)
    addresses = {"BROKER_ADDRESS": address_of("broker"), "DATABASE_ADDRESS": address_of("database")}
    assert {"database", "database password"} <= within_reach("dispatcher", addresses)
    assert within_reach("worker", addresses) == {"token", "broker password", "broker", "own server"}
    shown("The dispatcher reaches the database. A worker has neither its password nor a way to it.")

    run = {"command": "python3 -m http.server $PORT"}
    project = admin.new_project(CHECK, services=["postgresql", "redis"], variables=addresses, run=run).coding()
    killed = kill_a_busy_worker(admin)
    project.reach(8)
    assert killed in [event["data"]["worker"] for event in project.events() if event["type"] == "attempt.lost"]
    clone = project.clone()
    for key in TASKS:
        assert len(git(clone, "log", "--format=%H", "--", f"{key}.json").split()) == 1
        assert json.loads((clone / f"{key}.json").read_text()) == ["own server", "test postgresql", "test redis"]
    shown(f"Worker {killed} was killed in mid-task. All {len(TASKS)} tasks landed once, and the project is delivered.")
    shown("Agents' commands reached their own server and test services, and no secret, broker or database.")

    try_preview(admin, project)
    shown("A preview answers on its published port.")
    return project


def back_up_and_restore(project, folder):
    admin = project.person
    provider = admin.post("/api/providers", base_url="http://model:8081/v1", api_key=KEY)
    model = admin.post("/api/models", provider_id=provider["id"], name="scripted")
    admin.put("/api/assignments", model_id=model["id"], scope="project", project_id=project.id)
    refs = git(project.clone(), "show-ref")

    saved = follow("Taking a backup", folder, ENVIRONMENT, PASSPHRASE)
    assert saved.returncode == 0, saved.stdout
    assert (folder / "gatecrew.zip").stat().st_mode & 0o777 == 0o600
    shown("The manual's commands took a private backup of the running installation.")

    compose("down", "--volumes", "--timeout", "5")
    assert not docker("volume", "ls", "--quiet", f"--filter=name={ENVIRONMENT['COMPOSE_PROJECT_NAME']}")
    mistyped = follow("Restoring", folder, ENVIRONMENT, "another passphrase")
    assert mistyped.returncode != 0, mistyped.stdout
    assert "not this backup's passphrase" in mistyped.stdout, mistyped.stdout
    restored = follow("Restoring", folder, ENVIRONMENT, PASSPHRASE)
    assert restored.returncode == 0, restored.stdout
    assert "gatecrew.zip" not in compose("exec", "-T", "dispatcher", "ls", "/data")
    shown("With every volume deleted, the manual's commands refused a wrong passphrase, then restored.")

    project = Project(Person(published_server(folder), "admin", PASSWORD), project.id, project.iteration_id)
    assert project.person.get(project.path)["iteration_status"] == "delivered"
    assert git(project.clone(), "show-ref") == refs
    following = project.next_iteration()
    following.finish(0)
    assert WITH_KEY in following.documents(0)[0]["markdown"]
    shown("The admin, the project and its commits are back, and a new iteration called a model with the stored key.")
    return following


def replace_the_containers(project, folder):
    compose("rm", "--stop", "--force", "--volumes")
    compose("up", "--detach", "--wait", "dispatcher")
    again = Person(published_server(folder), token=project.person.token)
    assert again.items("/api/stages", iteration_id=project.iteration_id)[0]["status"] == "in_review"
    shown("New containers kept the secrets and the data.")


if __name__ == "__main__":
    try:
        compose("build")
        compose("up", "--detach", "--wait", "--scale", "worker=3")
        shown("Three workers, the dispatcher, PostgreSQL and Redis are healthy.")
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            delivered = take_a_project_through(folder)
            restored = back_up_and_restore(delivered, folder)
            replace_the_containers(restored, folder)
    except BaseException:
        print(compose("logs", "--tail", "40", "dispatcher", "worker", "model"))
        raise
    finally:
        compose("down", "--volumes", "--timeout", "5")
