import json
import ssl
import uuid
from contextlib import closing

import pytest
import trustme

from support.interruptions import assert_landed_once, assert_resumed, attempts_at, held_task, interruptible_task
from support.model import Answer, does, planned, tool, writes
from support.people import Person
from support.server import eventually, plain_environment, run_gatecrew
from support.teams import Team
from support.workers import WORKER_TOKEN, Cable, pairing_code, worker_named

KEYRING = """
import keyring.backend, pathlib
FILE = pathlib.Path(__file__).with_name("vault")
class Keyring(keyring.backend.KeyringBackend):
    priority = 1
    def get_password(self, service, username): return FILE.read_text() if FILE.exists() else None
    def set_password(self, service, username, password): FILE.write_text(password)
"""


@pytest.fixture
def team(owner):
    yield (team := Team(owner))
    team.restore()


@pytest.fixture
def cable(owner):
    with closing(Cable(owner.server)) as cable:
        yield cable


@pytest.fixture
def pair(owner, start_worker):
    def start(name, *options, url=owner.server.url):
        return start_worker(name, "--dispatcher", url, "--code", pairing_code(owner), *options)

    return start


def test_a_worker_pairs_once_over_tls_and_works_until_it_is_revoked(owner, start_worker, model, tmp_path):
    def workers(*words):
        variables = plain_environment(tmp_path) | {"GATECREW_URL": owner.server.url, "GATECREW_TOKEN": owner.token}
        code, output, errors = run_gatecrew(["workers", *words, "--json"], variables, tmp_path)
        assert code == 0, errors
        return json.loads(output)

    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    (tmp_path / "vault_keyring.py").write_text(KEYRING)
    keyring = {"PYTHONPATH": tmp_path, "PYTHON_KEYRING_BACKEND": "vault_keyring.Keyring"}
    code = workers("pair")["code"]
    with closing(Cable(owner.server, tls)) as cable:
        trusting = ("--dispatcher", cable.url, "--ca-file", tmp_path / "ca.pem")
        assert "--ca-file" in start_worker("wary", "--dispatcher", cable.url, "--code", code).refusal()
        start_worker("tls", *trusting, "--code", code.lower(), **keyring).ready().kill()
        assert "wrong, used or too old" in start_worker("late", *trusting, "--code", code).refusal()
        worker = start_worker("tls", *trusting, **keyring)
        model.plan = [planned("T1"), planned("T2")]
        held_task(model, "T2")
        project = owner.new_change().coding()
        project.land("T1")
        secret = (tmp_path / "vault").read_bytes()
        assert not any(secret in file.read_bytes() for file in worker.home.rglob("*") if file.is_file())

        [name] = [each["name"] for each in workers() if each["name"].startswith("tls") and each["sandbox"]]
        assert {(each["project"], each["end"]) for each in workers("history", name)} >= {("Greeter", "done")}
        assert workers("revoke", name)["health"] == "revoked"
        assert "was revoked" in worker.refusal()
        assert attempts_at(project, "T2") == [("tls", "suspended")]


def test_a_result_made_while_cut_off_outlasts_a_kill_and_counts(owner, pair, cable, start_worker, model):
    hold, worker = held_task(model), pair("far", url=cable.url)
    project = owner.new_change().coding()
    eventually(lambda: model.asked("task"))
    cable.pull()
    eventually(lambda: attempts_at(project) == [("far", "lost")])
    hold.set()
    eventually(lambda: list(worker.home.glob("*/outbox/*.json")))
    worker.kill()
    cable.plug()
    start_worker("far", "--dispatcher", cable.url).ready()

    project.review("T1")
    assert (assert_landed_once(project, "T1") / "T1.txt").read_text() == "held"
    assert len(model.asked("task")) == 1
    assert [file.stat().st_mode & 0o777 for file in worker.home.glob("*/secret")] == [0o600]


def test_cut_off_it_asks_no_model_and_a_cancellation_voids_its_result(owner, pair, cable, model):
    model.plan, hold = [planned("T1"), planned("T2")], model.hold()
    model.on("task", "T1", Answer("Thinking", calls=[tool("write_file", path="early", content="x")], hold=hold))
    other_hold, worker = held_task(model, "T2"), pair("far", url=cable.url)
    project = owner.new_change().coding()
    eventually(lambda: len(model.asked("task")) == 2)
    cable.pull()
    hold.set()
    other_hold.set()
    eventually(lambda: attempts_at(project) == [("far", "lost")] and list(worker.home.glob("*/outbox/*.json")))
    assert len(model.asked("task")) == 2
    owner.post(project.task_path("T2", "cancel"))
    cable.plug()

    project.review("T1")
    assert {file.name for file in assert_landed_once(project, "T1").iterdir()} == {".git", "early", "T1.txt"}
    eventually(lambda: not list(worker.home.glob("*/outbox/*")))
    assert (project.task("T2")["status"], project.revisions("T2")) == ("cancelled", [])


def test_one_signal_drains_and_a_second_hands_jobs_back(owner, pair, model):
    interruptible_task(model)
    model.plan, hold = [planned("T1"), planned("T2"), planned("T3")], held_task(model, "T2")
    first = pair("first")
    project = owner.new_change().coding()
    eventually(lambda: len(model.asked("task")) == 3)
    first.process.terminate()
    eventually(lambda: worker_named(owner, "first")["health"] == "draining")
    hold.set()
    project.task("T2", "in_review")
    first.process.terminate()
    assert first.process.wait(60) == 0
    assert [attempts_at(project, key) for key in ("T1", "T3")] == [[("first", "suspended")], []]
    pair("second")
    assert_resumed(project, model)


def test_a_worker_gets_only_its_roles_and_nothing_while_drained(owner, pair, model):
    model.plan = [planned("T1"), planned("T2", role="frontend"), planned("T3", role="frontend")]
    misspelt, _ = pair("odd", "--role", "fronted"), pair("pages", "--role", "frontend").ready()
    assert "no role 'fronted'" in misspelt.refusal()
    path = f"/api/agents/{worker_named(owner, 'pages')['id']}"
    assert owner.post(f"{path}/drain")["health"] == "draining"
    project = owner.new_change().coding()
    pair("logic", "--role", "backend")
    project.task("T1", "in_review")
    assert attempts_at(project, "T2") == []
    owner.post(f"{path}/resume")
    project.task("T2", "in_review")
    assert [attempts_at(project, key) for key in ("T1", "T2")] == [[("logic", "done")], [("pages", "done")]]


def test_a_delegation_outlives_the_dispatcher_and_travels_between_workers(owner, pair, team, model):
    team.three_levels()
    parts = (tool("delegate", role=role, part="Yours.") for role in ("api", "database"))
    model.on("task", "T1", does(tool("write_file", path="plan.txt", content="plan\n"), *parts))
    for role in ("api", "database"):
        model.on("delegate", f"T1/{role}", writes({f"{role}.txt": "done\n"}))
    pair("leads", "--role", "payments", "--role", "api")
    project = team.at_work(model, "payments")
    eventually(lambda: [call["status"] for call in team.calls(project)] == ["done", "open"])
    owner.server.kill()
    owner.server.start()
    pair("data", "--role", "database")
    project.land("T1")
    assert {file.stem for file in project.clone().glob("*.txt")} == {"plan", "api", "database", "T1"}


def test_a_worker_touches_only_the_jobs_that_it_holds(owner):
    def post(secret, path, body=None, **headers):
        headers |= {"Authorization": f"Bearer {secret}"}
        return owner.http.post(f"/api/worker/{path}", json=body, headers=headers)

    def enrolled():
        secret = uuid.uuid4().hex
        name = post("none", "enrolments", {"name": "same", "secret": secret, "token": WORKER_TOKEN}).json()
        return secret, {"name": name, "slots": {"agents": 1}}

    (holder, identity), (other, other_identity) = enrolled(), enrolled()
    project = owner.new_change().coding()
    claim = {"worker": identity, "queue": "agents"}
    attempt = eventually(lambda: post(holder, "claims", claim).json())["attempt_id"]
    result = {"number": 0, "outcome": {"kind": "failed", "error": "Gave up."}}

    for route in ("calls", "steps", "result", "fetch", "objects"):
        assert post(other, f"attempts/{attempt}/{route}", result).status_code == 404
    assert post(other, "heartbeats", {"worker": other_identity, "attempts": {attempt: []}}).json() == [attempt]
    assert post(other, "claims", claim).status_code == 403
    assert {post(token, "claims", claim).status_code for token in (WORKER_TOKEN, owner.token)} == {401}
    assert post("none", "enrolments", {"name": "n", "secret": "s" * 32}).status_code == 401
    assert Person(owner.server, token=holder).refused("GET", "/api/projects")["status"] == 401
    assert "speaks protocol 0" in post(holder, "claims", claim, **{"Gatecrew-Protocol": "0"}).json()["detail"]

    assert [post(holder, f"attempts/{attempt}/result", result).json() for _ in range(2)] == ["failed", "failed"]
    assert [event["type"] for event in project.events()].count("task.failed") == 1
