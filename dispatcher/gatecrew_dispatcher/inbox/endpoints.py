from fastapi import APIRouter

from gatecrew_dispatcher.access import projects_of
from gatecrew_dispatcher.inbox.items import InboxItem, waiting_in
from gatecrew_dispatcher.inbox.stacking import with_stacks_together
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging

router = APIRouter(prefix="/api/inbox", tags=["Inbox"])


@router.get("")
def list_inbox(caller: SignedIn, runtime: Running, window: Paging) -> Page[InboxItem]:
    """Everything that waits for you, the oldest first. A stack stays together, bottom first."""
    with runtime.read() as session:
        oldest = waiting_in(session, projects_of(caller, "reviewer"), caller.username, first=window.end + 1)
        return window.of(with_stacks_together(session, oldest, caller.username))
