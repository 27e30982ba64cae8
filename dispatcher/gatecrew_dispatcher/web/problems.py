"""Every error leaves as an RFC 9457 problem document."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from gatecrew import errors
from gatecrew.model.faults import ModelFault
from gatecrew_dispatcher.web.fields import Output

MEDIA_TYPE = "application/problem+json"
_STATUSES: dict[type[errors.GatecrewError], int] = {
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Stopped: 409,
    errors.TooLarge: 413,
    errors.InvalidInput: 422,
    ModelFault: 424,
    errors.TooManyTries: 429,
}
_HTTP_ERRORS = {
    400: errors.InvalidInput("The body could not be read.", "Send UTF-8 JSON, or the form that the route asks for."),
    404: errors.NotFound("There is no such route.", "See /api/openapi.json."),
    405: errors.GatecrewError("The route does not take this method.", "See /api/openapi.json.", code="wrong_method"),
    413: errors.TooLarge("The request is too large.", "A body may have 8 MiB, and an upload 20 MiB."),
}
_REMEDIES = {
    "missing": "Add it.",
    "extra_forbidden": "Remove it, or check its spelling.",
    "json_invalid": "Send valid JSON.",
    "string_too_long": "Shorten it.",
}


class Problem(Output):
    type: str = "about:blank"
    title: str
    status: int
    code: str
    """Stable, for programs."""
    detail: str
    remedy: str
    field: str | None
    """The part of the request that is at fault."""


def problem(status: int, error: errors.GatecrewError, headers: Mapping[str, str] | None = None) -> Response:
    body = Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        code=error.code,
        detail=error.message.encode(errors="replace").decode(),
        remedy=error.remedy,
        field=error.field and error.field.encode(errors="replace").decode(),
    )
    return Response(body.model_dump_json(), status, headers, MEDIA_TYPE)


def documented() -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {"4XX": {"model": Problem, "description": "A problem document.", "content": content}}


def handle_problems(app: FastAPI) -> None:
    @app.exception_handler(errors.GatecrewError)
    async def expected(request: Request, error: errors.GatecrewError) -> Response:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
        # Only git is offered Basic, which would make a browser open its own sign-in box.
        scheme = 'Basic realm="Gatecrew"' if request.url.path.startswith("/git/") else "Bearer"
        return problem(status, error, {"WWW-Authenticate": scheme} if status == 401 else None)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        found = error.errors()[:10]
        fields = ["body" if each["type"] == "json_invalid" else _field(each["loc"]) for each in found]
        detail = " ".join(f"{field}: {each['msg']}." for field, each in zip(fields, found, strict=True))
        remedy = _REMEDIES.get(found[0]["type"], "Correct it and send the request again.")
        return problem(422, errors.InvalidInput(detail, remedy, field=fields[0]))

    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        known = _HTTP_ERRORS.get(error.status_code) or errors.GatecrewError(error.detail)
        return problem(422 if error.status_code == 400 else error.status_code, known, error.headers)

    @app.exception_handler(OperationalError)
    async def unavailable(_: Request, error: OperationalError) -> Response:
        cause = f"The database is unavailable ({type(error.orig).__name__})."
        return problem(503, errors.GatecrewError(cause, "Try again; `gatecrew doctor` checks it.", code="unavailable"))

    @app.exception_handler(Exception)
    async def unexpected(_: Request, error: Exception) -> Response:
        return problem(500, errors.GatecrewError("Something went wrong.", "The server's log has it.", code="internal"))


def _field(location: tuple[int | str, ...]) -> str:
    return ".".join(map(str, location[1:] or location))[:100]
