"""Routes that many installations never call, and that therefore cost a start nothing."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any

from fastapi import FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send


def include_on_demand(app: FastAPI, features: Sequence[str], *, words: frozenset[str]) -> None:
    """Each of their paths must have one of the words as a part."""
    describe = app.openapi

    @cache
    def include() -> None:
        for feature in features:
            app.include_router(import_module(f"gatecrew_dispatcher.{feature}.endpoints").router)

    def watching(inner: ASGIApp) -> ASGIApp:
        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            if not words.isdisjoint(scope.get("path", "").split("/")):
                include()
            await inner(scope, receive, send)

        return respond

    def openapi() -> dict[str, Any]:
        include()
        return describe()

    app.add_middleware(watching)
    app.openapi = openapi  # type: ignore[method-assign]
