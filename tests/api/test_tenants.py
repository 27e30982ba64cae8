"""Every route of the route table, as the admin of another organisation."""

import asyncio
import re

import pytest
from a2a import types
from a2a.utils.errors import A2AError

from api.operations import on_databases, operations, readings, status_of
from api.test_access import PUBLIC
from gatecrew_dispatcher.database.base import ID_PATTERN
from integrations.test_a2a_server import connected, send
from integrations.test_mcp_server import Assistant
from support.people import repository_with

OPERATORS_ONLY = {"get_metrics", "list_organisations", "create_organisation", "change_organisation"}
OPERATORS_ONLY |= {"add_organisation_admin"}


def ids_in(text):
    return set(re.findall(ID_PATTERN, text))


def answers(person, requests):
    return {name: person.http.request(**request) for name, request in requests.items()}


@on_databases("sqlite", "postgresql")
def test_another_tenant_gets_nothing_from_any_route(world, listen):
    first = world.owner
    everything = {name: answer.text for name, answer in answers(first, readings(world.ids)).items()}
    tenant = world.admin.new_tenant(borrows_workers=True, borrows_model=True)
    assert set(world.ids.values()) - ids_in(str(everything)) <= {world.ids["chat_upload_id"]}
    names = {first.username, world.viewer.username, "Greeter", *(each["name"] for each in first.items("/api/agents"))}
    secrets, before, stream = ids_in(str(everything)) | names, world.changes(), listen(tenant, after=0)

    def leaked(text):
        return {each for each in secrets if each in text}

    naming = [each for each in operations() if each.name not in PUBLIC and each.names_any(world.ids)]
    naming = [each for each in naming if leaked(str(each.request(world.ids)))]
    found = {each.name: status_of(tenant.http, each.request(world.ids)) for each in naming}
    assert found == {name: 403 if name in OPERATORS_ONLY else 404 for name in found}
    others = {each.name: each.request(world.ids) for each in operations() if each.name in OPERATORS_ONLY}
    assert {status_of(tenant.http, request) for request in others.values()} == {403}

    # Each list and view: with the first tenant's ids, with each of its filters, and with no id at all.
    asked = readings(world.ids)
    for name, request in list(asked.items()):
        bare = {key: value for key, value in request["params"].items() if key not in world.ids}
        if request | {"params": bare} not in asked.values():
            asked[f"{name} bare"] = request | {"params": bare}
    seen = answers(tenant, asked)
    assert sum(answer.is_success for answer in seen.values()) > 30
    leaks = {name: leaked(answer.text) - leaked(str(asked[name])) for name, answer in seen.items()}
    assert {name: each for name, each in leaks.items() if each} == {}

    assert world.changes() == before
    first.post("/api/tokens", name="While the other listens")
    tenant.post("/api/tokens", name="Last")
    heard = stream.events_until("token.created")
    assert [each["type"] for each in heard] == ["user.created", "user.signed_in", "token.created"]
    assert not leaked(str(heard))
    assert first.items("/api/events", actor=tenant.username) == []


def test_another_tenant_gets_nothing_over_mcp_or_a2a(world):
    tenant, before = world.admin.new_tenant(), world.changes()
    assistant, ids = Assistant(tenant, integration=True), world.ids
    values = ids | {"project": ids["project_id"], "brief": "A brief.", "stage": 0}
    for tool in assistant.ask(lambda client: client.list_tools()).tools:
        arguments = {name: values[name] for name in tool.input_schema["properties"] if name in values}
        if arguments:
            assert re.search("no such|reaches no project", assistant.refused(tool.name, **arguments)), tool.name
        else:
            assert assistant.call(tool.name)["items"] == []

    async def ask_the_team():
        async with connected(tenant, {"token": assistant.token}) as (client, _):
            assert not (await client.list_tasks(types.ListTasksRequest())).tasks
            assert ids["project_id"] not in str(
                await client.get_extended_agent_card(types.GetExtendedAgentCardRequest())
            )
            for request in (
                client.get_task(types.GetTaskRequest(id=ids["iteration_id"])),
                client.cancel_task(types.CancelTaskRequest(id=ids["iteration_id"])),
                anext(client.subscribe(types.SubscribeToTaskRequest(id=ids["iteration_id"]))),
                send(client, "Go on.", task_id=ids["iteration_id"]),
                send(client, "A brief.", metadata={"project": ids["project_id"]}),
            ):
                with pytest.raises(A2AError, match=r"no such|reaches no project"):
                    await request

    asyncio.run(ask_the_team())
    assert world.changes() == before


@pytest.mark.parametrize("route", ["members", "transfer"])
def test_a_project_takes_nobody_from_another_organisation(admin, tenant, route):
    project = admin.new_project()
    method, more = ("PUT", {"role": "viewer"}) if route == "members" else ("POST", {})
    assert admin.refused(method, f"{project.path}/{route}", username=tenant.username, **more)["status"] == 404


def test_what_an_organisation_shares_stays_within_it(lenient_admin, model, open_folder):
    tenant, ours = lenient_admin.new_tenant(), lenient_admin
    provider = ours.post("/api/providers", base_url=model.url, shared=True)
    saved = ours.post("/api/models", provider_id=provider["id"], name="scripted")
    everyones = ours.put("/api/assignments", model_id=saved["id"], scope="organisation")
    assert tenant.items("/api/providers") == tenant.items("/api/models") == tenant.items("/api/assignments") == []
    assert {each["model"] for each in tenant.items("/api/assignments/effective")} == {None}
    assert tenant.refused("PUT", "/api/assignments", model_id=saved["id"], scope="user")["status"] == 404
    assert tenant.refused("DELETE", f"/api/assignments/{everyones['id']}")["status"] == 404
    folder = str(repository_with(open_folder / tenant.username, {"a.txt": "A"}))
    assert tenant.refused("POST", "/api/projects", name="A", brief="B", repository=folder)["code"] == "private_path"
    budget = {"scope": "user", "user_id": ours.get("/api/auth/me")["id"], "max_cost": 1, "max_tokens": 1}
    assert tenant.refused("PUT", "/api/budgets", **budget)["status"] == 404


def test_a_tenants_admin_has_no_power_over_the_server(admin, tenant, model):
    project = tenant.new_project()
    for path, body in {
        "/api/providers": {"base_url": model.url},
        "/api/tool-servers": {"name": "theirs", "url": model.url},
        "/api/channels": {"project_id": project.id, "name": "Bot", "address": model.url},
        "/api/projects": {"name": "Theirs", "brief": "A brief.", "repository": model.url},
    }.items():
        assert tenant.refused("POST", path, **body)["code"] == "private_address"
    assert tenant.refused("PATCH", project.path, max_tier=4)["status"] == 403
    assert tenant.refused("POST", "/api/tool-servers", name="theirs", command="true")["status"] == 403
    role = next(f"/api/roles/{each['id']}" for each in tenant.items("/api/roles") if each["takes_tasks"])
    for grant in ({"plugin": "any"}, {"tools": ["plugin:any"]}):
        assert tenant.refused("PATCH", role, **grant)["status"] == 403
    assert tenant.refused("POST", "/api/previews", project_id=project.id)["code"] == "not_lent"
    assert tenant.refused("PATCH", tenant.organisation, borrows_model=True)["status"] == 403

    tenant.http.post("/api/auth/login", data={"username": tenant.username, "password": "a-wrong-password"})
    assert len(tenant.items("/api/events", type="user.sign_in_failed")) == 1
    assert tenant.username not in str(admin.items("/api/events", type="user."))


def test_a_lent_worker_opens_no_host_for_a_tenant(admin):
    tenant = admin.new_tenant(borrows_workers=True, borrows_model=True)
    for role in tenant.items("/api/roles"):
        if role["takes_tasks"]:
            tenant.patch(f"/api/roles/{role['id']}", tier=3, hosts=["example.test"])
    project = tenant.new_change().coding()
    project.task("T1", "in_review")
    refusals = {(each["data"]["tier"], each["data"]["detail"]) for each in project.events(type="isolation.")}
    assert refusals == {(2, "The role has tier 3, but a lent worker allows 2.")}
