"""Schemathesis over the whole OpenAPI document. GATECREW_TESTS_SEED and _RUNS search further."""

import json
import os
import re

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from api.operations import operations, status_of
from support.people import Person
from support.receivers import receiver
from support.world import World

# The server would connect to these, or without them to a provider's or forge's own address.
ADDRESS = re.compile(r"(^|_)(url|address|adviser|repository)$")
# These would shut the test out, after which every answer is a refusal.
SHUTS_OUT = ("archived", "disabled", "is_admin", "suspended")


def aimed(case, operation, ids, own_address):
    """At things that exist, since made-up ids get no further than 404; and at no address but the test's own."""
    query = {name: ids.get(name, _as_text(value)) for name, value in (case.query or {}).items()}
    request = {"method": operation.method, "url": operation.path.format(**ids), "params": query}
    if not isinstance(body := case.body, dict):
        sent = body if isinstance(body, bytes) else json.dumps(body, default=str)
        return request | {"content": sent, "headers": {"Content-Type": operation.media_type or "text/plain"}}
    body = {name: ids.get(name, value) for name, value in body.items() if name not in SHUTS_OUT}
    body |= {name: own_address for name in operation.body_schema["properties"] if ADDRESS.search(name)}
    body |= {"command": "false"} if "command" in body else {}
    if operation.media_type == "application/json":
        return request | {"content": json.dumps(body), "headers": {"Content-Type": operation.media_type}}
    files = {name: ("notes.txt", _as_text(body.pop(name)).encode()) for name in ("file", "patch") if name in body}
    return request | {"data": {name: _as_text(value) for name, value in body.items()}, "files": files}


def _as_text(value):
    return str(value).encode(errors="replace").decode()


def test_no_request_breaks_the_server(start_server, model):
    import schemathesis  # Slow to import, and every process collects this file.

    world, broken = World(Person(server := start_server()), model), {}
    schema = schemathesis.openapi.from_dict(world.owner.get("/api/openapi.json"))
    runs = int(os.environ.get("GATECREW_TESTS_RUNS", 2))
    plan = settings(max_examples=runs, deadline=None, database=None, phases=[Phase.generate])

    def send(operation, address):
        modes = (schema[operation.path][operation.method].as_strategy(mode) for mode in schemathesis.GenerationMode)

        @seed(int(os.environ.get("GATECREW_TESTS_SEED", 1)))
        @settings(plan, suppress_health_check=list(HealthCheck))
        @given(st.one_of(modes))
        def each(case):
            request = aimed(case, operation, world.ids, address)
            if status_of(world.owner.http, request) >= 500:
                broken[operation.name] = request

        each()

    with receiver() as own:
        for operation in sorted(operations(), key=_ends_something):
            send(operation, own.url)
    assert broken == {}
    assert "Traceback" not in server.log


def _ends_something(operation):
    last = ("abandon", "rollback", "transfer", "delete_project", "change_user", "logout", "sign_out")
    return next((place for place, word in enumerate(last, 2) if word in operation.name), operation.method == "DELETE")
