"""The files that go with messages."""

import posixpath
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from gatecrew.errors import InvalidInput, NotFound
from gatecrew_dispatcher.chats.models import Attached, Chat, ChatUpload, Turn
from gatecrew_dispatcher.chats.schemas import AttachedView, NewMessage
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.uploads.limits import require_within_limits
from gatecrew_dispatcher.uploads.receiving import Received

MAX_UNSENT, UNSENT_KEPT = 30, timedelta(days=1)


def add_upload(tx: Transaction, received: Received) -> ChatUpload:
    """Those that were never sent make room for it."""
    unsent = (ChatUpload.user_id == tx.caller.id, ChatUpload.chat_id.is_(None))
    recent = select(ChatUpload.id).where(*unsent, ChatUpload.created_at > now() - UNSENT_KEPT)
    kept = recent.order_by(ChatUpload.id.desc()).limit(MAX_UNSENT - 1)
    tx.session.execute(delete(ChatUpload).where(*unsent, ChatUpload.id.not_in(kept)))
    return tx.add(ChatUpload(user_id=tx.caller.id, **received._asdict()))


def own_upload(tx: Transaction, upload_id: str) -> ChatUpload:
    upload = tx.session.get(ChatUpload, upload_id)
    if not upload or upload.user_id != tx.caller.id:
        raise NotFound("There is no such upload.", "Upload the file again.")
    return upload


def attach(tx: Transaction, chat: Chat, message: NewMessage) -> tuple[Attached, ...]:
    if message.paths and not chat.project_id:
        raise InvalidInput("A chat outside a project has no repository.", "Upload the file.", field="paths")
    attached = [Attached(name=posixpath.normpath(f"/{path}").lstrip("/") or ".") for path in message.paths]
    for upload_id in message.upload_ids:
        if (upload := own_upload(tx, upload_id)).chat_id not in (None, chat.id):
            raise InvalidInput(f"{upload.name} belongs to another chat.", "Upload it again.", field="upload_ids")
        upload.chat_id = chat.id
        attached.append(Attached(name=upload.name, upload_id=upload.id))
    held, remedy = ChatUpload.chat_id == chat.id, "Remove one, or start a new chat."
    require_within_limits(tx.session, ChatUpload, held, holder="chat", remedy=remedy, field="upload_ids")
    return tuple(dict.fromkeys(attached))


def attachments_of(runtime: Runtime, session: Session, chat: Chat, turns: Sequence[Turn]) -> list[list[AttachedView]]:
    """For each turn, as they are now."""
    present = set(session.scalars(select(ChatUpload.id).filter_by(chat_id=chat.id)))
    tips = select(Iteration.id, Iteration.tip_tree).where(Iteration.id.in_({turn.iteration_id for turn in turns}))
    trees = dict(session.execute(tips).all())

    def key(turn: Turn, file: Attached) -> str:
        return file.upload_id or f"{trees[turn.iteration_id or '']}:{file.name}"

    if chat.project_id:
        paths = {key(turn, file) for turn in turns for file in turn.attached if not file.upload_id}
        present.update(runtime.repository(chat.project_id).sizes(list(paths)))
    return [
        [AttachedView(**dict(file), missing=key(turn, file) not in present) for file in turn.attached] for turn in turns
    ]
