"""A request's body that is one large file. It is received only after the caller has been admitted."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from anyio import NamedTemporaryFile
from fastapi import Request

BINARY_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


@asynccontextmanager
async def received(request: Request, folder: Path, suffix: str) -> AsyncIterator[Path]:
    async with NamedTemporaryFile("wb", suffix=suffix, dir=str(folder)) as file:
        async for chunk in request.stream():
            await file.write(chunk)
        await file.flush()
        yield Path(file.wrapped.name)
