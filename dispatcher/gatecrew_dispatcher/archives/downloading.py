"""A backup that leaves through the API. It holds every project, though being an admin opens none."""

from typing import IO

from sqlalchemy import select

from gatecrew.errors import Forbidden
from gatecrew_dispatcher.access import require_admin
from gatecrew_dispatcher.archives.backup import write_backup
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Caller, User


def require_entitled(runtime: Runtime, caller: Caller, *, with_key: bool) -> None:
    require_admin(caller)
    if caller.by_api_token:
        remedy = "Sign in with your password, as the console and `gatecrew backup --remote` do."
        raise Forbidden("An API token cannot download a backup.", remedy, code="needs_sign_in")
    with runtime.read() as session:
        if not session.get_one(User, caller.id).has_password:
            remedy = "Have an admin set one, or run `gatecrew backup` on the server."
            raise Forbidden("A backup takes your password, and your account has none.", remedy, code="no_password")
    # The key signs anyone in, unrecorded and for good. No admin has that power unless the operator grants it.
    if with_key and not runtime.settings.allow_key_download:
        raise Forbidden(
            "This server does not let its encryption key be downloaded.",
            "Take the backup without the key, or start the server with GATECREW_ALLOW_KEY_DOWNLOAD=true.",
            code="key_stays",
            field="passphrase",
        )


def write_on_record(runtime: Runtime, caller: Caller, file: IO[bytes], passphrase: str | None, address: str) -> None:
    """Each project's members are told too, since they do not see the organisation's events."""
    manifest = write_backup(runtime, file, passphrase)
    with runtime.write(caller) as tx:
        tx.emit("backup.downloaded", address=address, with_key=bool(manifest.locked_key))
        for project in tx.session.scalars(select(Project).where(Project.id.in_(manifest.repositories))).all():
            tx.emit("project.backed_up", project)
