"""Whose jobs a worker gets, and whose model they use."""

from support.model import Answer
from support.people import PASSWORD, Person
from support.server import eventually
from support.workers import pairing_code


def workers_of(project):
    jobs = project.person.items("/api/jobs", project_id=project.id)
    return {attempt["worker"].split("@")[0] for job in jobs if job["kind"] == "task" for attempt in job["attempts"]}


def test_a_worker_serves_its_own_organisation_and_the_servers_only_when_lent(start_server, model, start_worker):
    operator = Person(start_server(GATECREW_ALLOWED_NETWORKS="127.0.0.1/32"))
    tenant, other = operator.new_tenant(), operator.new_tenant(borrows_model=True)
    project = tenant.new_project()
    refusal = tenant.refused("POST", project.stage_path(0, "start"))
    assert (refusal["code"], "lend you its model" in refusal["remedy"]) == ("no_model", True)
    operator.patch(tenant.organisation, borrows_model=True)
    waiting = other.new_change().coding()
    project.coding().task("T1", "ready")

    # The embedded worker passes both over, though they asked first.
    ours = operator.new_change().coding()
    ours.task("T1", "in_review")
    assert workers_of(project) == workers_of(waiting) == set()
    assert tenant.get("/api/auth/me")["tenant"]["has_workers"] is False

    provider = tenant.post("/api/providers", base_url=model.url, shared=True)
    own_model = tenant.post("/api/models", provider_id=provider["id"], name="scripted")
    everyones = tenant.put("/api/assignments", model_id=own_model["id"], scope="organisation")
    start_worker("theirs", "--dispatcher", operator.server.url, "--code", pairing_code(tenant)).ready()
    project.task("T1", "in_review")
    [worker] = tenant.items("/api/agents")
    assert (workers_of(project), workers_of(waiting)) == ({worker["name"]}, set())
    assert worker["name"] not in str([operator.items("/api/agents"), operator.items("/api/events")])
    assert operator.refused("POST", f"/api/agents/{worker['id']}/revoke")["status"] == 404

    # Its own worker would be handed the server's key.
    tenant.delete(f"/api/assignments/{everyones['id']}")
    assert {each["model"] for each in tenant.items("/api/assignments/effective")} == {None}

    operator.patch(other.organisation, borrows_workers=True)
    waiting.task("T1", "in_review")
    assert workers_of(waiting) == workers_of(ours) == {"embedded"}


def test_a_suspension_locks_people_out_and_holds_their_work(admin, model):
    tenant = admin.new_tenant(borrows_workers=True, borrows_model=True)
    project, hold = tenant.new_change().reach(5), model.hold()
    model.on("task", "T1", Answer("Hm", hold=hold))
    project.start(5)
    eventually(lambda: model.asked("task"))
    with tenant.http.stream("GET", "/api/events/stream", timeout=30) as stream:
        lines = stream.iter_lines()
        next(lines)
        admin.patch(tenant.organisation, suspended=True)
        assert "suspended" not in "".join(lines)
    assert tenant.refused("GET", "/api/projects")["status"] == 401
    sign_in = tenant.http.post("/api/auth/login", data={"username": tenant.username, "password": PASSWORD})
    assert sign_in.json()["code"] == "suspended"
    hold.set()
    admin.new_change().coding().task("T1", "in_review")

    admin.patch(tenant.organisation, suspended=False)
    resumed = admin.items("/api/events", type="organisation.resumed")[0]
    project.task("T1", "in_review")
    started = [each["id"] > resumed["id"] for each in project.events(type="task.running")]
    assert started == [False, True]
