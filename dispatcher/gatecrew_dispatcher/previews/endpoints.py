from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from sqlalchemy import select

from gatecrew.errors import Conflict
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.previews.models import LIVE, Preview, PreviewStatus
from gatecrew_dispatcher.previews.passes import TICKET_SECONDS, Visitor
from gatecrew_dispatcher.previews.service import Previews
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.web.dependencies import BearerToken, Running, SignedIn
from gatecrew_dispatcher.web.fields import Id, Input, Name, Output
from gatecrew_dispatcher.web.paging import Page, Paging

router = APIRouter(prefix="/api/previews", tags=["Previews"])


class NewPreview(Input):
    project_id: Id
    commit: Name | None = None
    """A commit, branch or tag whose files have passed the checks. Default: the newest iteration's tip."""


class PreviewView(Output):
    id: str
    project_id: str
    commit: str
    status: PreviewStatus
    cause: str | None
    """Why it stopped or failed."""
    sandbox: str
    url: str | None = None
    """Its origin, until it ends. A browser gets in with a ticket."""
    created_at: datetime


class PreviewLog(Output):
    text: str
    """The end of what set-up and the app have printed."""


class PreviewTicket(Output):
    url: str
    """Lets one browser in, once."""
    expires_in_seconds: int


class _Site:
    """The previews, at the host name by which the caller reached us."""

    def __init__(self, request: Request) -> None:
        self.previews: Previews = request.app.state.previews
        self.host_name = request.url.hostname or "localhost"

    def origin(self, preview: Preview) -> str:
        return self.previews.origin(preview.port, self.host_name)

    def view(self, preview: Preview) -> PreviewView:
        url = self.origin(preview) if preview.status in LIVE else None
        return PreviewView.model_validate(preview).model_copy(update={"url": url})


Site = Annotated[_Site, Depends()]


@router.get("")
def list_previews(project_id: str, caller: SignedIn, runtime: Running, site: Site, window: Paging) -> Page[PreviewView]:
    """A project's previews, the newest first."""
    with runtime.read() as session:
        query = select(Preview).filter_by(project_id=find(session, caller, Project, project_id).id)
        return window.page(session, query, Preview.id, lambda rows: list(map(site.view, rows)), newest_first=True)


@router.post("", status_code=201)
def start_preview(body: NewPreview, caller: SignedIn, site: Site) -> PreviewView:
    """Start the project's run command on a checked commit, in a sandbox."""
    return site.view(site.previews.start(caller, body.project_id, body.commit, site.host_name))


@router.get("/{preview_id}")
def get_preview(preview_id: str, caller: SignedIn, runtime: Running, site: Site) -> PreviewView:
    """One preview."""
    with runtime.read() as session:
        return site.view(find(session, caller, Preview, preview_id))


@router.get("/{preview_id}/logs")
def get_preview_logs(preview_id: str, caller: SignedIn, runtime: Running, site: Site) -> PreviewLog:
    """What it has printed, also after it has ended."""
    with runtime.read() as session:
        preview = find(session, caller, Preview, preview_id)
        return PreviewLog(text=(site.previews.life_of(preview) or preview).log)


@router.post("/{preview_id}/open")
def open_preview(preview_id: str, caller: SignedIn, token: BearerToken, runtime: Running, site: Site) -> PreviewTicket:
    """A one-time link for a browser. Viewers may ask for one too."""
    with runtime.read() as session:
        preview = find(session, caller, Preview, preview_id)
        if preview.status not in LIVE or not (life := site.previews.life_of(preview)):
            cause = preview.cause or "Another dispatcher runs it."
            raise Conflict(f"The preview is not running. {cause}", "Start a new one.", code="preview_ended")
        link = life.passes.link_for(Visitor(token, site.origin(preview)))
        return PreviewTicket(url=link, expires_in_seconds=TICKET_SECONDS)


@router.post("/{preview_id}/stop")
def stop_preview(preview_id: str, caller: SignedIn, site: Site) -> PreviewView:
    """End it, with its services and their data."""
    return site.view(site.previews.stop(caller, preview_id))
