"""Serves the built web console, and sets the headers that confine it."""

import logging
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

log = logging.getLogger(__name__)
BUILT = Path(__file__).with_name("static")
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "connect-src 'self'",
    "style-src 'self' 'unsafe-inline'",  # Naive UI and Mermaid write their styles as they run.
    "img-src 'self' data:",
    "base-uri about:",  # A wireframe's frame inherits this policy, and its links must stay within about:srcdoc.
    "form-action 'none'",
    "frame-ancestors 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def serve_console(app: FastAPI, folder: Path | None) -> None:
    app.add_middleware(_for_browsers)
    folder = folder or BUILT
    if not (folder / "index.html").is_file():
        log.warning("Serving only the API: %s has no console. `npm run build` in frontend/ builds it.", folder)
        return
    router = APIRouter(dependencies=[Depends(_refuse_unknown_routes)])
    router.frontend("/", directory=folder, fallback="index.html")
    app.include_router(router)


async def _refuse_unknown_routes(request: Request) -> None:
    if request.url.path.split("/")[1] in ("api", "git"):
        raise HTTPException(404)


def _for_browsers(app: ASGIApp) -> ASGIApp:
    compressing = GZipMiddleware(app, minimum_size=2000, compresslevel=5)

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", _caching(path, headers, message["status"]))
            await send(message)

        # Git compresses its own packs.
        await (app if path.startswith("/git/") else compressing)(scope, receive, send_with_headers)

    return respond


def _caching(path: str, headers: MutableHeaders, status: int) -> str:
    """An asset's name holds a hash of its content. The page, which names the assets, is checked each time."""
    if path.startswith("/assets/") and status < 400 and "text/html" not in headers.get("Content-Type", ""):
        return "public, max-age=31536000, immutable"
    return "no-store" if path.startswith("/api/") else "no-cache"
