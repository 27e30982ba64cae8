"""The route table, read from the OpenAPI document, so that a new route is tested without being listed."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import pytest
from fastapi.routing import iter_route_contexts

from gatecrew_dispatcher.app import create_app

# A valid value for each required field that is not an id.
_SAMPLES = {
    "name": "Name",
    "title": "Title",
    "brief": "A brief.",
    "username": "nobody",
    "password": "a-long-password",
    "current_password": "a-wrong-password",
    "new_password": "a-long-password",
    "token": "wrong",
    "flow": "wrong",
    "state": "wrong",
    "code": "wrong",
    "instructions": "Be brief.",
    "role": "viewer",
    "version": 1,
    "base_version": 1,
    "verdict": "approve",
    "commit": "0" * 40,
    "path": "T1.txt",
    "service": "git-upload-pack",
    "scope": "project",
    "tests": [],
    "q": "word",
    "address": "no address",
    "max_cost": 1,
    "max_tokens": 1,
    "repository": "/nowhere",
    "forge": "github",
    "cron": "@weekly",
    "template": "engineer",
    "positions": [],
    "answer": "Yes",
    "text": "A note.",
    "until": 0,
}
_OPTIONAL_BUT_NEEDED = ("project_id", "service", "scope")
# Downloads, streams, and what is asked of a provider.
_NO_READINGS = ("/export", "/package", "/info/refs", "/stream", "/catalogue")
_ACROSS_PROJECTS = ("/api/search", "/api/usage", "/api/events")
# Values that match much, and values that match nothing and so make a search go to the end.
_FILTERS = {
    ("/api/search", "q"): ("settings unknown",),
    ("/api/usage", "days"): (30,),
    ("/api/events", "actor"): ("admin", "nobody"),
    ("/api/events", "type"): ("task.", "user.", "nothing."),
    ("/api/tasks", "status"): ("in_review",),
}


_app = cache(create_app)


def on_databases(*names):
    """For a sweep whose requests reach queries or values that the databases treat differently."""
    return pytest.mark.parametrize("world", names, indirect=True)


@cache
def document():
    return _app().openapi()


def undocumented_routes():
    """The method and path of each route that the document leaves out."""
    routes = [each for each in iter_route_contexts(_app().routes) if not each.include_in_schema]
    return {(method, each.path) for each in routes for method in each.methods - {"HEAD"}}


@dataclass
class Operation:
    method: str
    path: str
    details: dict

    @property
    def name(self):
        return self.details["operationId"]

    @property
    def media_type(self):
        return next(iter(self.details.get("requestBody", {}).get("content", ())), None)

    @property
    def body_schema(self):
        if self.media_type in (None, "application/octet-stream"):
            return {"properties": {}}
        reference = self.details["requestBody"]["content"][self.media_type]["schema"]["$ref"]
        return document()["components"]["schemas"][reference.rpartition("/")[2]]

    def parameters(self, place):
        return {each["name"]: each["required"] for each in self.details.get("parameters", ()) if each["in"] == place}

    def names_any(self, ids):
        return bool({*self.parameters("path"), *self.parameters("query"), *self.body_schema["properties"]} & {*ids})

    def request(self, ids):
        """The arguments of a well-formed request about these things."""
        values = _SAMPLES | ({"scope": "task"} if self.path == "/api/budgets" else {}) | ids

        def filled(fields):
            needed = (*_OPTIONAL_BUT_NEEDED, *(["task_id"] if self.path == "/api/notes" else []))
            return {name: values[name] for name, required in fields.items() if required or name in needed}

        request = {"method": self.method, "url": self.path.format(**ids), "params": filled(self.parameters("query"))}
        fields = {name: name in self.body_schema.get("required", ()) for name in self.body_schema["properties"]}
        if files := {name: ("notes.txt", b"Notes") for name in ("file", "patch") if fields.pop(name, False)}:
            request["files"] = files
        if fields or self.media_type == "application/json":
            request["json" if self.media_type == "application/json" else "data"] = filled(fields)
        return request


def operations():
    return [
        Operation(method.upper(), path, details)
        for path, methods in document()["paths"].items()
        for method, details in methods.items()
    ]


def status_of(http, request):
    """Without reading the body, which an event stream never finishes."""
    with http.stream(**request) as response:
        if response.headers.get("content-type", "").startswith("text/event-stream"):
            return response.status_code
        response.read()
        if response.is_client_error:
            assert response.headers["content-type"] == "application/problem+json", request
            assert response.json()["remedy"], request
        return response.status_code


def readings(ids):
    """By name, the requests that list or show something: each route as it is, and with each choice and filter."""
    found = {}
    for operation in operations():
        if operation.method != "GET" or operation.path.endswith(_NO_READINGS):
            continue
        request = operation.request(ids)
        variants = [{}]
        for each in operation.details.get("parameters", ()):
            name, schema = each["name"], each["schema"]
            choices = [choice for choice in schema.get("enum", ()) if choice != schema.get("default")]
            variants += [{name: value} for value in (*choices, *_FILTERS.get((operation.path, name), ()))]
            variants += (
                [{name: ids[name]}] if name in ids and name not in request["params"] and not each["required"] else []
            )
        scopes = {"": request["params"]}
        if operation.path in _ACROSS_PROJECTS:
            scopes[" everywhere"] = {name: value for name, value in request["params"].items() if name != "project_id"}
        for (where, parameters), variant in product(scopes.items(), variants):
            shown = "".join(f" {name}" if name in ids else f" {name}={value}" for name, value in variant.items())
            found[operation.path + shown + where] = request | {"params": parameters | variant}
    return found
