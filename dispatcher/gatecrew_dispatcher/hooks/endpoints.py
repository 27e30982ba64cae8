from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from sqlalchemy import select

from gatecrew.errors import Unauthenticated
from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.errands.queue import hurry
from gatecrew_dispatcher.forges.news import Sender
from gatecrew_dispatcher.hooks import service
from gatecrew_dispatcher.hooks.models import Receipt, ReceiptStatus, Webhook
from gatecrew_dispatcher.iterations.state import find_to_change
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.web.bodies import BINARY_BODY
from gatecrew_dispatcher.web.dependencies import Running, SignedIn, site_of
from gatecrew_dispatcher.web.fields import Id, Input, Output
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api", tags=["Webhooks"])
MAX_HOOK_BYTES = 25 * 2**20  # The most that GitHub sends.


class NewWebhook(Input):
    project_id: Id
    forge: Sender
    """`gitea` is also for Forgejo, and `generic` for any CI."""


class WebhookView(Output):
    id: str
    project_id: str
    forge: Sender
    url: str
    refused_at: datetime | None
    """When something last came with a wrong signature."""
    created_at: datetime


class CreatedWebhook(WebhookView):
    secret: str
    """Shown only now."""


class ReceiptView(Output):
    id: str
    event: str
    status: ReceiptStatus
    outcome: str
    has_news: bool
    """Whether it said anything that can be processed again."""
    retry_at: datetime | None
    created_at: datetime


@router.get("/webhooks")
def list_webhooks(
    project_id: str, request: Request, caller: SignedIn, runtime: Running, window: Paging
) -> Page[WebhookView]:
    """Where forges and CI systems report to the project."""
    with runtime.read() as session:
        query = select(Webhook).filter_by(project_id=find(session, caller, Project, project_id).id)
        return window.page(session, query, Webhook.id, lambda rows: [_view(runtime, request, row) for row in rows])


@router.post("/webhooks", status_code=201)
def create_webhook(body: NewWebhook, request: Request, caller: SignedIn, runtime: Running) -> CreatedWebhook:
    """Gives the URL and the secret to enter on the forge. Owner only."""
    with runtime.write(caller) as tx:
        project = find(tx.session, caller, Project, body.project_id, "owner")
        webhook, secret = service.create_webhook(tx, project, body.forge)
    return CreatedWebhook(**dict(_view(runtime, request, webhook)), secret=secret)


@router.delete("/webhooks/{webhook_id}", status_code=204)
def delete_webhook(webhook_id: str, caller: SignedIn, runtime: Running) -> None:
    """Its secret stops working, and its log goes with it. Owner only."""
    with runtime.write(caller) as tx:
        tx.session.delete(webhook := find(tx.session, caller, Webhook, webhook_id, "owner"))
        tx.emit("webhook.deleted", webhook, webhook_id=webhook.id, forge=webhook.forge)


@router.get("/webhooks/{webhook_id}/receipts")
def list_receipts(webhook_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[ReceiptView]:
    """What arrived and what came of it, the newest first."""
    with runtime.read() as session:
        query = select(Receipt).filter_by(webhook_id=find(session, caller, Webhook, webhook_id).id)
        return window.page(session, query, Receipt.id, each(ReceiptView), newest_first=True)


@router.get("/receipts/{receipt_id}")
def get_receipt(receipt_id: str, caller: SignedIn, runtime: Running) -> ReceiptView:
    """One hook, and what came of it."""
    with runtime.read() as session:
        return ReceiptView.model_validate(find(session, caller, Receipt, receipt_id))


@router.post("/receipts/{receipt_id}/process", status_code=202)
def process_receipt(receipt_id: str, caller: SignedIn, runtime: Running) -> ReceiptView:
    """Act on a hook again, once what stood in its way is mended."""
    with runtime.write(caller) as tx:
        service.process(tx, receipt := find_to_change(tx.session, caller, Receipt, receipt_id, "reviewer"))
        hurry(tx, "hook", receipt.id)
        return ReceiptView.model_validate(receipt)


def _addressed(hook_id: str, runtime: Running) -> Webhook:
    with runtime.read() as session:
        if not (webhook := session.get(Webhook, hook_id)):
            raise Unauthenticated("There is no such webhook.", "Copy its URL from the project's settings.")
        return webhook


Addressed = Annotated[Webhook, Depends(_addressed)]


async def _body(request: Request, _: Addressed) -> bytes:
    return await request.body()


@router.post("/hooks/{hook_id}", status_code=202, max_body_size=MAX_HOOK_BYTES, openapi_extra=BINARY_BODY)
def receive_hook(
    webhook: Addressed, body: Annotated[bytes, Depends(_body)], request: Request, runtime: Running
) -> ReceiptView:
    """Where a forge or a CI system posts. It takes the sender's signature in place of a token."""
    return ReceiptView.model_validate(service.take_in(runtime, webhook, request.headers, body))


def _view(runtime: Runtime, request: Request, webhook: Webhook) -> WebhookView:
    origin = site_of(request, runtime)
    copied = {name: getattr(webhook, name) for name in WebhookView.model_fields.keys() - {"url"}}
    return WebhookView(url=f"{origin}/api/hooks/{webhook.id}", **copied)
