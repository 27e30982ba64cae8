"""A worker's own secret: in the system keyring, or where there is none in a file that only its user can read."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import keyring
from keyring.errors import KeyringError, NoKeyringError

from gatecrew.errors import GatecrewError

_SERVICE = "gatecrew-worker"


class Credential:
    def __init__(self, folder: Path) -> None:
        self._account = str(folder)
        self._file = folder / "secret"

    def stored(self) -> str | None:
        if self._file.exists():
            return self._file.read_text()
        with _naming_refusals(), suppress(NoKeyringError):
            return keyring.get_password(_SERVICE, self._account)
        return None

    def renew(self) -> str:
        secret = f"gcw_{secrets.token_urlsafe(32)}"
        self._file.unlink(missing_ok=True)
        with _naming_refusals(), suppress(NoKeyringError):
            keyring.set_password(_SERVICE, self._account, secret)
            return secret
        self._file.touch(mode=0o600)
        self._file.write_text(secret)
        return secret


@contextmanager
def _naming_refusals() -> Iterator[None]:
    try:
        yield
    except KeyringError as error:
        raise GatecrewError(f"The system keyring refused: {error}", "Unlock it, and start again.") from None
