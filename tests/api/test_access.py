import httpx2
import pytest

from api.operations import operations, status_of
from gatecrew_dispatcher.integrations.limits import OPEN_TO_INTEGRATIONS
from support.people import Person

PUBLIC = {"get_health", "get_setup", "create_first_admin", "login"}
PUBLIC |= {"get_readiness", "get_oidc", "start_oidc", "finish_oidc"}
PUBLIC |= {"receive_hook"}
ORGANISATION_IDS = {"user_id", "role_id", "skill_id", "worker_id", "hook_id", "organisation_id"}
ORGANISATION_IDS |= {"called_id", "tool_server_id"}
PERSONAL_IDS = {"provider_id", "model_id", "token_id", "chat_id", "chat_upload_id"}
ADMINS_ONLY = {"get_metrics", "list_users", "create_user", "change_user", "change_role"}
ADMINS_ONLY |= {"create_pairing_code", "list_worker_attempts", "drain_worker", "resume_worker", "revoke_worker"}
ADMINS_ONLY |= {"create_role", "create_roles_from_template", "arrange_roles", "duplicate_role", "expand_role"}
ADMINS_ONLY |= {"preview_role_removal", "delete_role", "export_bundle", "import_bundle"}
ADMINS_ONLY |= {"upload_skill", "delete_skill"}
ADMINS_ONLY |= {"list_tool_servers", "add_tool_server", "change_tool_server", "test_tool_server", "delete_tool_server"}
ADMINS_ONLY |= {"list_organisations", "create_organisation", "change_organisation", "add_organisation_admin"}


def statuses(http, world, chosen):
    before = world.changes()
    found = {each.name: status_of(http, each.request(world.ids)) for each in operations() if chosen(each)}
    assert found
    assert world.changes() == before
    return found


def of_a_project(world):
    return lambda operation: operation.names_any(world.ids.keys() - ORGANISATION_IDS - PERSONAL_IDS)


def test_every_route_refuses_an_anonymous_caller(world):
    with httpx2.Client(base_url=world.owner.server.url, trust_env=False) as http:
        found = statuses(http, world, lambda operation: operation.name not in PUBLIC)
    assert found == dict.fromkeys(found, 401)


@pytest.mark.parametrize("is_admin", [False, True])
def test_a_stranger_finds_nothing_of_anothers(world, is_admin):
    stranger = world.admin.new_member(is_admin=is_admin)
    found = statuses(stranger.http, world, lambda operation: operation.names_any(world.ids.keys() - ORGANISATION_IDS))
    assert found == dict.fromkeys(found, 404)
    for path in ("projects", "inbox", "usage", "providers", "models", "assignments", "tokens", "chats"):
        assert stranger.items(f"/api/{path}") == []
    assert stranger.items("/api/events", task_id=world.ids["task_id"]) == []


def test_a_viewer_reads_everything_and_changes_nothing(world):
    reading_posts = ("upload_pack", "open_preview", "mark_news_seen", "create_chat", "send_chat_message")
    reading_posts += ("create_token",)
    found = statuses(
        world.viewer.http, world, lambda each: of_a_project(world)(each) and each.name not in reading_posts
    )
    methods = {operation.name: operation.method for operation in operations()}
    assert found == {name: 200 if methods[name] == "GET" else 403 for name in found}


def test_a_read_only_token_changes_nothing(world):
    reader = Person(world.owner.server, token=world.owner.post("/api/tokens", name="r", read_only=True)["token"])
    found = statuses(
        reader.http, world, lambda each: each.method != "GET" and each.name not in {*PUBLIC, "upload_pack"}
    )
    assert found == dict.fromkeys(found, 403)
    assert reader.get(world.project.path)["role"] == "owner"


def test_an_integration_token_is_refused_whatever_is_not_listed(world):
    made = world.owner.post("/api/tokens", name="editor", integration=True)
    program = Person(world.owner.server, token=made["token"])
    methods = {operation.name: operation.method for operation in operations()}
    writing = {name for name in OPEN_TO_INTEGRATIONS if methods[name] != "GET"}
    assert writing == {"create_iteration", "start_stage", "abandon_iteration", "create_proposal"}
    # The world's iteration is a person's, so starting and abandoning are refused too.
    allowed = OPEN_TO_INTEGRATIONS - {"start_stage", "abandon_iteration"}
    found = statuses(program.http, world, lambda each: each.name not in PUBLIC | (allowed & writing))
    assert found == {name: 200 if name in allowed else 403 for name in found}


def test_a_token_that_is_tied_to_a_project_finds_no_other(world):
    own = world.owner.new_project()
    made = world.owner.post("/api/tokens", name="tied", integration=True, project_id=own.id)
    program = Person(world.owner.server, token=made["token"])
    unscoped = {"list_projects", "get_current_token"}
    found = statuses(program.http, world, lambda each: each.name in OPEN_TO_INTEGRATIONS - unscoped)
    assert found == dict.fromkeys(found, 404)
    assert [project["id"] for project in program.items("/api/projects")] == [own.id]
    world.owner.delete(own.path, confirm="Greeter")
    assert program.items("/api/projects") == []


def test_a_member_cannot_administer(world):
    assert statuses(world.viewer.http, world, lambda each: each.name in ADMINS_ONLY) == dict.fromkeys(ADMINS_ONLY, 403)


def test_a_persons_token_opens_no_worker_route(admin):
    assert admin.refused("POST", "/api/worker/heartbeats", attempts={})["status"] == 401
