"""The route table, read from the OpenAPI document, so that a new route is tested without being listed."""

from dataclasses import dataclass
from functools import cache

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
}
_OPTIONAL_BUT_NEEDED = ("project_id", "service", "scope")


@cache
def document():
    return create_app().openapi()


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
            return {name: values[name] for name, required in fields.items() if required or name in _OPTIONAL_BUT_NEEDED}

        request = {"method": self.method, "url": self.path.format(**ids), "params": filled(self.parameters("query"))}
        fields = {name: name in self.body_schema.get("required", ()) for name in self.body_schema["properties"]}
        if files := {name: ("notes.txt", b"Notes") for name in ("file", "patch") if fields.pop(name, False)}:
            request["files"] = files
        if fields:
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
