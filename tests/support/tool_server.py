"""A real MCP server, written with the official SDK. As a program it speaks stdio."""

import os
import shlex
import socket
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

import anyio
import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from starlette.responses import Response

COMMAND = shlex.join([sys.executable, str(Path(__file__))])
TOKEN = "the-trackers-own-token"


def tracker(token):
    server, seen = MCPServer("tracker", log_level="CRITICAL"), []
    server.waiting, server.released = Event(), Event()

    @server.tool(name="issues.find")
    def find(words: list[str], limit: int = 5) -> str:
        """Find issues."""
        seen.append(words)
        return f"Search {len(seen)} found {' '.join(words) * limit}"

    @server.tool()
    def close() -> str:
        """Close an issue."""
        raise ToolError(f"The token {token} may only read.")

    @server.tool()
    async def wait() -> str:
        """Never answers."""
        server.waiting.set()
        try:
            await anyio.sleep_forever()
        finally:
            server.released.set()

    return server


@contextmanager
def tracker_over_http():
    server = tracker(TOKEN)
    app = server.streamable_http_app()

    async def guarded(scope, receive, send):
        refused = scope["type"] == "http" and (b"authorization", f"Bearer {TOKEN}".encode()) not in scope["headers"]
        await (Response(status_code=401) if refused else app)(scope, receive, send)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server.url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        web = uvicorn.Server(uvicorn.Config(guarded, log_config=None, timeout_graceful_shutdown=1))
        thread = Thread(target=web.run, args=[[listener]], daemon=True)
        thread.start()

        def stop():
            web.should_exit = True
            thread.join()

        server.stop = stop
        try:
            yield server
        finally:
            stop()


if __name__ == "__main__":
    tracker(os.environ["TRACKER_TOKEN"]).run()
