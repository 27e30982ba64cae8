"""A request's body that is one large file. It is received only after the caller has been admitted."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from anyio import wrap_file
from fastapi import Request

from gatecrew_dispatcher.scratch import scratch_file

BINARY_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


@asynccontextmanager
async def received(request: Request, folder: Path, suffix: str) -> AsyncIterator[Path]:
    with scratch_file(folder, suffix) as scratch:
        file = wrap_file(scratch)
        async for chunk in request.stream():
            await file.write(chunk)
        await file.flush()
        yield Path(scratch.name)
