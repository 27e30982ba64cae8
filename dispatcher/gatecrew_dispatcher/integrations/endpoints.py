"""The protocols describe themselves, so these routes are not in the OpenAPI document.

They are plain functions, which run on a thread, because importing an SDK would hold the event loop up.
"""

import os
from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request, Response
from starlette.types import Receive, Scope, Send

from gatecrew.errors import Forbidden
from gatecrew_dispatcher.integrations.visitor import Visitor, admit
from gatecrew_dispatcher.web.dependencies import BearerToken, Running, site_of

# Before anything imports a2a-sdk, whose own tracing is unused here and warns that it is deprecated.
os.environ.setdefault("OTEL_INSTRUMENTATION_A2A_SDK_ENABLED", "false")
router = APIRouter(include_in_schema=False)


def _admit(
    request: Request, runtime: Running, token: BearerToken, origin: Annotated[str | None, Header()] = None
) -> Visitor:
    if origin not in (None, runtime.origin):
        raise Forbidden("Pages of another site may not call this.", "Call it from a program.", code="wrong_origin")
    request.state.visitor = visitor = admit(runtime, token, site_of(request, runtime))
    return visitor


class _HandedOver(Response):
    """An SDK reads the request and answers it."""

    def __init__(self, serve: Callable[[Scope, Receive, Send], Awaitable[None]]) -> None:
        super().__init__()
        self._serve = serve

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._serve(scope, receive, send)


@router.api_route("/mcp", methods=["POST", "GET", "DELETE"], dependencies=[Depends(_admit)])
def serve_mcp() -> Response:
    from gatecrew_dispatcher.integrations.mcp_server import serve

    return _HandedOver(serve)


@router.post("/a2a", dependencies=[Depends(_admit)])
def serve_a2a() -> Response:
    from gatecrew_dispatcher.integrations.a2a_server import serve

    return _HandedOver(serve)


@router.get("/.well-known/agent-card.json")
def get_agent_card(request: Request, runtime: Running) -> dict[str, object]:
    from gatecrew_dispatcher.integrations.a2a_card import public_card

    return public_card(site_of(request, runtime))
