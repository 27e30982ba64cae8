import pytest
from sqlalchemy import text

from gatecrew.errors import Conflict
from gatecrew_dispatcher.jobs.results import MAX_WAITS
from gatecrew_dispatcher.keys import Keys
from support.model import refuses
from support.server import MODEL_KEY, eventually

KEY = "sk-a-persons-own-key"


def saved_model(person, url, name="mine", **provider):
    provider = person.post("/api/providers", base_url=url, **provider)
    return person.post("/api/models", provider_id=provider["id"], name=name)


def effective(person, role="leader", **query):
    return next(
        (e["model"], e["source"]) for e in person.items("/api/assignments/effective", **query) if e["role"] == role
    )


def test_a_key_reaches_its_provider_and_shows_nowhere_else(admin, model, stored_text):
    saved = saved_model(admin, f"{model.url}/chat/completions", api_key=f" {KEY}\n")
    admin.put("/api/assignments", model_id=saved["id"])
    model.on("document", 0, refuses(401, f"Incorrect API key: {KEY}"))
    project = admin.new_project()
    project.start(0)
    failed = project.stage(0, "failed")

    [asked] = model.asked("document")
    assert (asked.headers["Authorization"], asked.body["model"]) == (f"Bearer {KEY}", "mine")
    assert saved["provider"]["has_key"]
    lists = [admin.items(f"/api/{path}", project_id=project.id) for path in ("providers", "models", "jobs", "events")]
    everything = f"{saved}{failed}{lists}{admin.server.log}{stored_text()}"
    assert KEY not in everything
    assert MODEL_KEY not in everything


def test_a_sealed_key_opens_only_for_its_address_and_installation(tmp_path):
    keys = Keys(tmp_path / "one")
    sealed = keys.seal(KEY, only_for="here")
    assert sealed != keys.seal(KEY, only_for="here")
    assert Keys(tmp_path / "one").unseal(sealed, only_for="here") == KEY
    for opener, address in ((keys, "there"), (Keys(tmp_path / "two"), "here")):
        with pytest.raises(Conflict):
            opener.unseal(sealed, only_for=address)


def test_a_new_address_never_gets_the_old_key(admin, model, start_site):
    saved = saved_model(admin, start_site().url, api_key=KEY)
    path = f"/api/providers/{saved['provider']['id']}"
    assert admin.refused("PATCH", path, base_url=model.url)["field"] == "api_key"
    assert not admin.patch(path, base_url=model.url, api_key="")["has_key"]
    assert admin.items(f"{path}/catalogue") == ["other", "scripted"]
    assert "Authorization" not in model.requests[0].headers


def test_a_redirect_is_not_followed(admin, start_site):
    elsewhere = start_site()
    saved = saved_model(admin, start_site(redirect_to=elsewhere.url).url, api_key=KEY)
    assert not admin.post(f"/api/models/{saved['id']}/test")["answers"]
    assert admin.refused("GET", f"/api/providers/{saved['provider']['id']}/catalogue")["code"] == "model_failed"
    assert elsewhere.requests == []


def test_the_servers_own_credentials_never_reach_a_members_provider(lenient_admin, model):
    member = lenient_admin.new_member()
    trial = member.post(f"/api/models/{saved_model(member, model.url)['id']}/test")
    assert (trial["answers"], trial["calls_tools"], trial["problems"]) == (True, True, [])
    sent = str([asked.headers for asked in model.requests])
    assert MODEL_KEY not in sent
    assert "of-the-server" not in sent


def test_a_members_provider_cannot_be_on_the_servers_network(member, admin, model):
    problem = member.refused("POST", "/api/providers", base_url=model.url)
    assert (problem["code"], problem["field"]) == ("private_address", "base_url")
    saved = saved_model(admin, model.url)
    admin.patch(f"/api/users/{admin.id}", is_admin=False)
    assert "private network" in admin.post(f"/api/models/{saved['id']}/test")["problems"][0]
    assert model.requests == []


def test_a_base_url_is_a_plain_web_address(admin, model):
    for url in (
        "v1",
        "file:///v1",
        "http://",
        model.url.replace("//", "//a:b@"),
        f"{model.url}?key=a",
        f"{model.url}?",
    ):
        assert admin.refused("POST", "/api/providers", base_url=url)["field"] == "base_url", url


def test_the_nearest_assignment_wins(lenient_admin, model):
    member = lenient_admin.new_member()
    project = member.new_project()
    ladder = [("scripted", "environment")]
    made = []
    for scope in ("organisation", "user", "project"):
        for role in (None, "leader"):
            person, name = lenient_admin if scope == "organisation" else member, f"{scope}-{role}"
            saved = saved_model(person, model.url, name, shared=scope == "organisation")
            place = {"project_id": project.id} if scope == "project" else {}
            made.append((person, person.put("/api/assignments", model_id=saved["id"], scope=scope, role=role, **place)))
            ladder.append((name, scope))
    project.finish(0)
    assert model.asked("document")[0].body["model"] == "project-leader"
    assert effective(member, "tester", project_id=project.id) == ("project-None", "project")
    for person, assignment in reversed(made):
        assert effective(member, project_id=project.id) == ladder.pop()
        person.delete(f"/api/assignments/{assignment['id']}")
    assert [effective(member, project_id=project.id)] == ladder


def test_a_shared_provider_can_be_used_but_not_changed(lenient_admin, model):
    member, saved = lenient_admin.new_member(), saved_model(lenient_admin, model.url, api_key=KEY)
    path = f"/api/providers/{saved['provider']['id']}"
    assert member.refused("POST", "/api/providers", base_url=model.url, shared=True)["status"] == 403
    assert member.refused("PUT", "/api/assignments", model_id=saved["id"])["status"] == 404
    assert lenient_admin.refused("PUT", "/api/assignments", model_id=saved["id"], scope="organisation")["status"] == 409

    lenient_admin.patch(path, shared=True)
    member.put("/api/assignments", model_id=saved["id"])
    assert effective(member) == ("mine", "user")
    assert member.refused("PATCH", path, name="Mine now")["status"] == 403
    assert member.refused("DELETE", f"/api/models/{saved['id']}")["status"] == 403
    trial = member.refused("POST", f"/api/models/{saved['id']}/test")
    assert (trial["status"], trial["remedy"], model.requests) == (403, f"Ask {lenient_admin.username}.", [])
    assert member.refused("PUT", "/api/assignments", model_id=saved["id"], scope="organisation")["status"] == 403

    lenient_admin.patch(path, shared=False)
    assert effective(member) == ("scripted", "environment")


def test_a_transfer_spends_nobodys_key_unasked(lenient_admin, model):
    giver, taker = lenient_admin.new_member(), lenient_admin.new_member()
    project, takers = giver.new_project(), saved_model(taker, model.url, "takers")
    for_project = {"scope": "project", "project_id": project.id}
    giver.put("/api/assignments", model_id=saved_model(giver, model.url)["id"], **for_project)
    taker.put("/api/assignments", model_id=takers["id"])
    giver.post(f"{project.path}/transfer", username=taker.username)
    assert effective(taker, project_id=project.id) == ("scripted", "environment")
    taker.put("/api/assignments", model_id=takers["id"], **for_project)
    assert effective(taker, project_id=project.id) == ("takers", "project")


def test_deleting_a_provider_takes_its_models_and_assignments(admin, model):
    saved = saved_model(admin, model.url)
    admin.put("/api/assignments", model_id=saved["id"])
    admin.delete(f"/api/providers/{saved['provider']['id']}")
    assert admin.items("/api/models") == admin.items("/api/assignments") == []


def test_a_rate_limit_that_never_ends_fails_the_job_with_its_cause(member, model, database):
    model.on("document", 0, *[refuses(429, "Never", Retry_After="600")] * 2)
    project = member.new_project()
    project.start(0)
    eventually(lambda: project.stage(0)["note"])
    much_later = text("UPDATE jobs SET waits = waits * :times, not_before = created_at WHERE project_id = :id")
    with database.write() as session:
        session.execute(much_later, {"times": MAX_WAITS, "id": project.id})
    assert "Never. It waited 20 times" in project.stage(0, "failed")["error"]
