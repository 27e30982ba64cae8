from importlib.metadata import version

from fastapi import APIRouter

from gatecrew_dispatcher.web.dependencies import Running
from gatecrew_dispatcher.web.fields import Output

router = APIRouter(prefix="/api/health", tags=["Health"])
VERSION = version("gatecrew")


class Health(Output):
    version: str = VERSION


@router.get("")
def get_health(runtime: Running) -> Health:
    """200 when the server and its database are ready. Needs no token."""
    with runtime.read():
        return Health()
