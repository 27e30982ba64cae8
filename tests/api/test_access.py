import uuid
from collections import Counter

import httpx2
import pytest

from api.operations import on_databases, operations, status_of, undocumented_routes
from gatecrew_dispatcher.integrations.limits import OPEN_TO_INTEGRATIONS
from support.people import Person
from support.workers import pairing_code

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
OWNERS_ONLY = {"change_project", "delete_project", "set_quarantine", "transfer_project", "set_member", "remove_member"}
OWNERS_ONLY |= {"set_source", "change_red_lines", "abandon_iteration", "set_budget", "reset_budget"}
OWNERS_ONLY |= {"change_forge_policy", "link_forge", "unlink_forge", "test_forge_link", "assign_model"}
OWNERS_ONLY |= {"create_webhook", "delete_webhook", "create_schedule", "change_schedule", "delete_schedule"}
OWNERS_ONLY |= {"run_schedule", "create_channel", "change_channel", "delete_channel", "test_channel"}
OWNERS_ONLY |= {"redeliver_notification", "unassign_model"}
REVIEWERS = {"sync_project", "sync_from_bundle", "create_iteration", "change_brief", "shorten_iteration"}
REVIEWERS |= {"pause_iteration", "resume_iteration", "create_upload", "delete_upload", "create_document"}
REVIEWERS |= {"start_stage", "approve_stage", "reject_stage", "recheck_stage", "reopen_stage", "roll_back"}
REVIEWERS |= {"add_task", "order_repair", "change_task", "review_task", "accept_task", "retry_task", "cancel_task"}
REVIEWERS |= {"take_task", "give_back_task", "hand_in_task", "answer", "skip_question", "create_note", "create_post"}
REVIEWERS |= {"ask_for_briefing", "create_lesson", "update_lesson", "start_preview", "stop_preview"}
REVIEWERS |= {"send_pull_request", "stop_pull_request", "process_receipt"}
REVIEWERS |= {"create_proposal", "accept_proposal", "dismiss_proposal"}
VIEWERS_POSTS = {"upload_pack", "open_preview", "mark_news_seen", "create_chat", "send_chat_message", "create_token"}
# About the caller's own things, or those that the organisation shows to all its members.
ANYONE_SIGNED_IN = {"get_me", "change_password", "link_oidc", "list_tokens", "get_current_token", "revoke_token"}
ANYONE_SIGNED_IN |= {"list_inbox", "list_projects", "create_project", "create_demo", "import_project"}
ANYONE_SIGNED_IN |= {"create_chat_upload", "delete_chat_upload", "get_chat", "rename_chat", "delete_chat"}
ANYONE_SIGNED_IN |= {"list_chat_turns", "resend_chat_message", "stop_chat_reply", "stream_chat_reply"}
ANYONE_SIGNED_IN |= {"get_chat_draft", "create_project_from_chat", "list_event_types", "list_plugins", "list_workers"}
ANYONE_SIGNED_IN |= {"list_presets", "list_providers", "create_provider", "change_provider", "delete_provider"}
ANYONE_SIGNED_IN |= {"list_offered_models", "list_models", "create_model", "change_model", "delete_model", "test_model"}
ANYONE_SIGNED_IN |= {"list_roles", "list_role_activity", "list_role_templates", "check_role_call"}
ANYONE_SIGNED_IN |= {"list_skills", "get_skill"}
# Routes that the OpenAPI document leaves out.
DESCRIPTIONS = {("GET", "/api/openapi.json"), ("GET", "/.well-known/agent-card.json")}
PROTOCOLS = {("GET", "/mcp"), ("POST", "/mcp"), ("DELETE", "/mcp"), ("POST", "/a2a")}
ENROLLING = ("POST", "/api/worker/enrolments")


def statuses(http, world, chosen):
    before = world.changes()
    found = {each.name: status_of(http, each.request(world.ids)) for each in operations() if chosen(each)}
    assert found
    assert world.changes() == before
    return found


def of_a_project(world):
    return lambda operation: operation.names_any(world.ids.keys() - ORGANISATION_IDS - PERSONAL_IDS)


def workers_routes():
    return {route for route in undocumented_routes() if route[1].startswith("/api/worker/")} - {ENROLLING}


def bare_statuses(http, routes):
    requests = {route: {"method": route[0], "url": route[1].format(attempt_id="0" * 24)} for route in routes}
    assert requests
    return {route: status_of(http, request | {"json": {}}) for route, request in requests.items()}


def test_every_route_has_exactly_one_rule(world):
    """A new route fails here until it is in one of the sets, which the other tests then hold it to."""
    reading = {each.name for each in operations() if each.method == "GET" and of_a_project(world)(each)}
    rules = (PUBLIC, ANYONE_SIGNED_IN, reading, VIEWERS_POSTS, REVIEWERS, OWNERS_ONLY, ADMINS_ONLY)
    assert Counter(name for rule in rules for name in rule) == Counter(each.name for each in operations())
    assert undocumented_routes() == DESCRIPTIONS | PROTOCOLS | workers_routes() | {ENROLLING}


def test_every_route_refuses_an_anonymous_caller(world):
    with httpx2.Client(base_url=world.owner.server.url, trust_env=False) as http:
        found = statuses(http, world, lambda operation: operation.name not in PUBLIC)
        found |= bare_statuses(http, PROTOCOLS | workers_routes())
        assert http.post(ENROLLING[1], json={"name": "uninvited", "secret": "s" * 32}).status_code == 401
    assert found == dict.fromkeys(found, 401)


@pytest.mark.parametrize(
    ("world", "is_admin"), [("sqlite", False), ("sqlite", True), ("postgresql", True)], indirect=["world"]
)
def test_a_stranger_finds_nothing_of_anothers(world, is_admin):
    stranger = world.admin.new_member(is_admin=is_admin)
    found = statuses(stranger.http, world, lambda operation: operation.names_any(world.ids.keys() - ORGANISATION_IDS))
    assert found == dict.fromkeys(found, 404)
    for path in ("projects", "inbox", "usage", "providers", "models", "assignments", "tokens", "chats"):
        assert stranger.items(f"/api/{path}") == []
    assert stranger.items("/api/events", task_id=world.ids["task_id"]) == []


@on_databases("sqlite", "postgresql")
def test_a_viewer_reads_everything_and_changes_nothing(world):
    found = statuses(
        world.viewer.http, world, lambda each: of_a_project(world)(each) and each.name not in VIEWERS_POSTS
    )
    methods = {operation.name: operation.method for operation in operations()}
    assert found == {name: 200 if methods[name] == "GET" else 403 for name in found}


def test_a_reviewer_is_refused_exactly_the_owners_and_the_admins_routes(spare_world):
    world, reviewer = spare_world, spare_world.admin.new_member()
    world.owner.put(f"{world.project.path}/members", username=reviewer.username, role="reviewer")
    refused = statuses(reviewer.http, world, lambda each: each.name in OWNERS_ONLY | ADMINS_ONLY)
    assert refused == dict.fromkeys(OWNERS_ONLY | ADMINS_ONLY, 403)

    rest = [each for each in operations() if each.name not in PUBLIC | OWNERS_ONLY | ADMINS_ONLY | {"create_demo"}]
    found = {each.name: status_of(reviewer.http, each.request(world.ids)) for each in rest}
    hidden = {each.name for each in rest if each.names_any(PERSONAL_IDS)} | {"get_current_token"}
    # 409 and 422 are about the state and the sample request, not about who asks.
    assert {name: status for name, status in found.items() if status not in (200, 201, 202, 204, 409, 422)} == (
        dict.fromkeys(hidden, 404)
    )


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
    for person in (admin, Person(admin.server, token=admin.post("/api/tokens", name="ci")["token"])):
        assert bare_statuses(person.http, workers_routes()) == dict.fromkeys(workers_routes(), 401)


def test_a_workers_secret_opens_only_the_workers_protocol(world):
    worker = Person(world.owner.server, token=uuid.uuid4().hex)
    worker.post(ENROLLING[1], name="paired", secret=worker.token, code=pairing_code(world.admin))
    found = statuses(worker.http, world, lambda each: each.name not in PUBLIC) | bare_statuses(worker.http, PROTOCOLS)
    assert found == dict.fromkeys(found, 401)
    own = bare_statuses(worker.http, workers_routes())
    assert own.pop(("POST", "/api/worker/introductions")) == 200
    # It is let in, but holds no such attempt, or has sent too little.
    assert own == {route: 404 if "{attempt_id}" in route[1] else 422 for route in own}
