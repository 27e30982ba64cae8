import json
import re
from importlib import import_module

from api.operations import document, operations
from gatecrew_dispatcher.app import _ON_DEMAND, _THEIR_WORDS


def test_the_server_publishes_its_document(anonymous):
    assert anonymous.get("/api/openapi.json").json()["paths"].keys() == document()["paths"].keys()


def test_every_operation_is_described_and_has_its_own_id():
    assert [each.name for each in operations() if not (each.details.get("description") and each.details["tags"])] == []
    assert len({each.name for each in operations()}) == len(operations())


def test_every_answer_is_typed():
    for operation in operations():
        [(status, answer)] = [each for each in operation.details["responses"].items() if each[0].startswith("2")]
        if status != "204":
            [(media_type, content)] = answer.get("content", {"none": None}).items()
            assert media_type != "none", operation.name
            assert media_type != "application/json" or "$ref" in str(content["schema"]), operation.name


def test_every_refusal_is_a_problem_document():
    problem = {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for operation in operations():
        refusals = {code: each["content"] for code, each in operation.details["responses"].items() if code[0] == "4"}
        assert refusals == {"4XX": problem}, operation.name


def test_every_reference_resolves():
    named = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document())))
    assert named <= document()["components"]["schemas"].keys()


def test_every_route_that_is_loaded_on_demand_has_a_word_that_loads_it():
    routers = (import_module(f"gatecrew_dispatcher.{feature}.endpoints").router for feature in _ON_DEMAND)
    paths = [route.path for router in routers for route in router.routes]
    assert "/api/roles" in paths
    assert [path for path in paths if _THEIR_WORDS.isdisjoint(path.split("/"))] == []
