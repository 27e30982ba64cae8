"""How a separate worker gets an identity of its own, proves it, and loses it."""

import hmac
import re
import secrets
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, delete, select

from gatecrew.errors import Conflict, Unauthenticated
from gatecrew.jobs.dispatcher import Enrolment
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.jobs.models import Attempt
from gatecrew_dispatcher.jobs.setbacks import suspend
from gatecrew_dispatcher.keys import digest_of
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.workers.models import PairingCode, Worker

CODE_LIFETIME = timedelta(minutes=15)
# No two look alike. Sixteen of them are 78 bits, which nobody guesses within a code's lifetime.
_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"
_PAIR_AGAIN = "Have an admin run `gatecrew workers pair`, and start it with --code."
_BEARERS = select(Worker.digest, Worker.name, Worker.revoked_at, Worker.token_digest).where(
    Worker.digest.in_(bindparam("digests", expanding=True))
)


def make_code(tx: Transaction) -> tuple[PairingCode, str]:
    code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
    tx.session.execute(delete(PairingCode).where(PairingCode.expires_at < now()))
    tx.emit("worker.invited")
    row = PairingCode(
        digest=_code_digest(code),
        expires_at=now() + CODE_LIFETIME,
        made_by=tx.caller.username,
        tenant_id=tx.caller.tenant_id,
    )
    return tx.add(row), code


def enrol(runtime: Runtime, enrolment: Enrolment) -> str:
    """Returns the worker's name. Repeating it is harmless, since the worker brings its own secret."""
    digest, token_digest = digest_of(enrolment.secret), None if enrolment.code else digest_of(enrolment.token)
    if token_digest and not hmac.compare_digest(token_digest, _token_digest(runtime)):
        raise Unauthenticated("The dispatcher refused this worker.", "Give both the same GATECREW_WORKER_TOKEN.")
    with runtime.write() as tx:
        invitation = _redeem(tx, enrolment.code) if enrolment.code else None
        tenant_id = invitation.tenant_id if invitation else None
        if worker := tx.session.scalar(select(Worker).filter_by(digest=digest)):
            if worker.revoked_at:
                raise _revoked(worker.name)
            if invitation and worker.tenant_id != tenant_id:
                raise Conflict("This worker belongs to another organisation.", "Give it a GATECREW_HOME of its own.")
            worker.token_digest = worker.token_digest and token_digest
            return worker.name
        # Attempts are held by name, so a name must not be free to choose.
        name = f"{enrolment.name}-{digest[:8]}"
        if tx.session.scalar(select(Worker.id).filter_by(name=name)):
            raise Conflict(f"There is a worker {name} already.", "Choose another name.", code="name_taken")
        worker = tx.add(Worker(name=name, tenant_id=tenant_id, digest=digest, token_digest=token_digest))
        tx.emit("worker.enrolled", worker, name=name, invited_by=invitation and invitation.made_by)
        return name


def names_of_bearers(runtime: Runtime, worker_secrets: Sequence[str]) -> list[str | Unauthenticated]:
    digests, token_digest = [digest_of(secret) for secret in worker_secrets], _token_digest(runtime)
    with runtime.read() as session:
        found = {row.digest: row for row in session.execute(_BEARERS, {"digests": digests})}

    def admitted(digest: str) -> str | Unauthenticated:
        if digest not in found:
            return Unauthenticated("The dispatcher does not know this worker.", _PAIR_AGAIN)
        _, name, revoked_at, enrolled_with = found[digest]
        if revoked_at:
            return _revoked(name)
        if enrolled_with and enrolled_with != token_digest:
            return Unauthenticated(
                "The worker token has changed.", "Start this worker with the new GATECREW_WORKER_TOKEN."
            )
        return name

    return [admitted(digest) for digest in digests]


def revoke(tx: Transaction, worker: Worker) -> None:
    """Its jobs go to other workers at once."""
    if not worker.digest:
        raise Conflict("This worker is part of the server.", "Drain it, or serve with --slots 0.")
    if worker.revoked_at:
        return
    worker.revoked_at = now()
    tx.emit("worker.revoked", name=worker.name)
    held = select(Attempt).where(Attempt.lease_expires_at.is_not(None), Attempt.worker == worker.name)
    for attempt in tx.session.scalars(held).all():
        suspend(tx, attempt.job, "suspended")


def _redeem(tx: Transaction, code: str) -> PairingCode:
    found = tx.session.scalar(select(PairingCode).filter_by(digest=_code_digest(code)))
    if not found or found.expires_at < now():
        raise Unauthenticated("The pairing code is wrong, used or too old.", _PAIR_AGAIN)
    tx.session.delete(found)
    return found


def _revoked(name: str) -> Unauthenticated:
    return Unauthenticated(f"The worker {name} was revoked.", _PAIR_AGAIN)


def _token_digest(runtime: Runtime) -> str:
    token = runtime.settings.worker_token
    return digest_of(token.get_secret_value()) if token else ""


def _code_digest(code: str) -> str:
    return digest_of(re.sub(r"[\s-]", "", code).upper())
