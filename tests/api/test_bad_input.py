import json
import socket
from itertools import product
from urllib.parse import urlsplit

import pytest

from api.operations import on_databases, operations, status_of
from support.hooks import Hooks

JSON = {"Content-Type": "application/json"}
NEVER_VALID = ["a\0b", "a\ud800b", 10**30, [[[[None]]]], {"\ud800": float("nan")}]


@on_databases("postgresql")
def test_no_field_of_any_body_takes_garbage(world):
    """On the stricter database, which fails at any such value that gets as far as a query."""
    before, accepted = world.changes(), {}
    for operation in operations():
        if operation.media_type == "application/json":
            request = operation.request(world.ids)
            valid = request.pop("json")
            strangers = [(field, NEVER_VALID) for field in ("unknown", "\ud800")]
            for field, value in [*product(operation.body_schema["properties"], NEVER_VALID), *strangers]:
                status = status_of(
                    world.owner.http, request | {"content": json.dumps(valid | {field: value}), "headers": JSON}
                )
                if status // 100 != 4:
                    accepted[operation.name, field, repr(value)] = status
    assert accepted == {}
    assert world.changes() == before


@on_databases("sqlite", "postgresql")
def test_no_path_or_query_breaks_the_server(world):
    broken = {}
    for operation in operations():
        requests = {name: operation.request(world.ids | {name: "%00%ff"}) for name in operation.parameters("path")}
        for name in operation.parameters("query").keys() - {"limit"}:
            for value in ("a\0b", "9" * 15, "9" * 40):
                request = requests[name, value] = operation.request(world.ids)
                request["params"][name] = value
        for case, request in requests.items():
            if (status := status_of(world.owner.http, request)) >= 500:
                broken[operation.name, case] = status
    assert broken == {}


@pytest.mark.parametrize(
    "body",
    [b'{"name": ', b"", b"[]", b'{"name": "\xff"}', b"[" * 40_000, b'{"name": ' + b"9" * 5000 + b"}"],
    ids=["cut off", "empty", "no object", "not UTF-8", "deep", "huge integer"],
)
def test_an_unreadable_body_is_named(member, body):
    problem = member.http.post("/api/projects", content=body, headers=JSON).json()
    assert (problem["status"], problem["code"], problem["field"]) == (422, "invalid_input", "body")
    assert member.items("/api/projects") == []


def test_json_sent_as_a_form_is_told_the_header_it_lacks(member):
    response = member.http.post("/api/projects", data={"name": "A", "brief": "B"})
    assert "Content-Type: application/json" in response.json()["remedy"]


@pytest.mark.parametrize(
    ("change", "field", "remedy"),
    [
        ({"name": " "}, "name", "Fill it in."),
        ({"name": "x" * 201}, "name", "Shorten it."),
        ({"name": "two\nlines"}, "name", "Correct it"),
        (dict.fromkeys(map(str, range(100))), "body", "Correct it"),
        ({"breif": "x"}, "breif", "check its spelling"),
        ({"checks": [{"name": "a"}]}, "checks.0.command", "Add it."),
        ({"checks": [{"name": "a", "command": "true", "folder": "../b"}]}, "checks.0.folder", "Correct it"),
        ({"setup_command": "true"}, "check_command", "Give `check_command`."),
    ],
)
def test_a_problem_names_the_field_and_the_remedy(member, change, field, remedy):
    problem = member.refused("POST", "/api/projects", **{"name": "A", "brief": "B", **change})
    assert (problem["status"], problem["field"]) == (422, field)
    assert remedy in problem["remedy"]


@pytest.mark.parametrize("declared", [True, False])
def test_too_large_a_body_gets_a_problem_document(member, declared):
    body = json.dumps({"name": "A", "brief": "x" * 9 * 2**20}).encode()
    response = member.http.post("/api/projects", content=body if declared else iter([body]), headers=JSON)
    assert (response.status_code, response.headers["content-type"]) == (413, "application/problem+json")
    assert response.json()["code"] == "too_large" and "8 MiB" in response.json()["remedy"]


def test_unknown_routes_and_methods_get_problem_documents(member):
    assert member.refused("GET", "/api/nothing")["code"] == "not_found"
    assert member.refused("PUT", "/api/projects")["code"] == "wrong_method"


@pytest.mark.parametrize("content_type", ["multipart/form-data", "multipart/form-data; boundary=x"])
def test_a_broken_form_is_refused(member, content_type):
    response = member.http.post("/api/uploads", content=b"garbage", headers={"Content-Type": content_type})
    assert response.json()["status"] == 422


def test_a_sender_that_dies_in_mid_request_leaves_no_traceback(member):
    hooks = Hooks(member.new_project(), "github")
    head = f"POST {urlsplit(hooks.webhook['url']).path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100"
    with socket.create_connection(("127.0.0.1", member.server.port)) as sender:
        sender.sendall(f"{head}\r\nExpect: 100-continue\r\n\r\n".encode())
        assert b"100 Continue" in sender.recv(100)
    assert hooks.label(1, "The next one")["status"] == "done"
    assert "ClientDisconnect" not in member.server.log
