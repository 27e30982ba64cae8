"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import OAuth2PasswordBearer

from gatecrew.errors import Forbidden
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Caller
from gatecrew_dispatcher.users.tokens import authenticate


async def _runtime(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


Running = Annotated[Runtime, Depends(_runtime)]
BearerToken = Annotated[str | None, Depends(OAuth2PasswordBearer("/api/auth/login", auto_error=False))]


def _caller(request: Request, runtime: Running, token: BearerToken) -> Caller:
    caller = authenticate(runtime, token)
    if caller.read_only and request.method != "GET":
        raise Forbidden("This token can only read.", "Use one that can write.", code="read_only_token")
    return caller


SignedIn = Annotated[Caller, Depends(_caller)]
