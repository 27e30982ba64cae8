from fastapi import APIRouter

from gatecrew.plugins.loading import InstalledPlugin, installed
from gatecrew_dispatcher.web.dependencies import SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging

router = APIRouter(prefix="/api/plugins", tags=["Roles"])


@router.get("")
def list_plugins(caller: SignedIn, window: Paging) -> Page[InstalledPlugin]:
    """The role, model and tool plug-ins on the server, with the cause for any that is broken. A tenant has none."""
    return window.of([] if caller.in_tenant else installed())
