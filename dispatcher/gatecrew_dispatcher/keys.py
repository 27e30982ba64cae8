"""The installation's own secrets. They are made on first start and kept outside the database."""

import base64
import hashlib
import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from gatecrew.errors import Conflict, GatecrewError

_NONCE_BYTES = 12


class Keys:
    def __init__(self, file: Path) -> None:
        if not file.exists():
            # Linked into place, so that the file is never half written and two starts agree on one key.
            with NamedTemporaryFile(dir=file.parent) as draft, suppress(FileExistsError):
                draft.write(secrets.token_hex(32).encode())
                draft.flush()
                os.fsync(draft.fileno())
                file.hardlink_to(draft.name)
        self._master = file.read_bytes().strip()
        if len(self._master) < 32:
            raise GatecrewError(f"{file} is damaged.", "Restore it from a backup.")
        self.signing_key = self._derive("sign-in").hex()
        self.setup_token = self._derive("set-up").hex()[:32]
        self._cipher = AESGCM(self._derive("encryption"))

    def seal(self, secret: str, *, only_for: str) -> str:
        """AES-256-GCM. The address is authenticated with the secret, so it cannot be unsealed for another."""
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return base64.b64encode(nonce + self._cipher.encrypt(nonce, secret.encode(), only_for.encode())).decode()

    def unseal(self, sealed: str, *, only_for: str) -> str:
        raw = base64.b64decode(sealed)
        try:
            return self._cipher.decrypt(raw[:_NONCE_BYTES], raw[_NONCE_BYTES:], only_for.encode()).decode()
        except InvalidTag:
            raise Conflict("The saved key cannot be decrypted.", "Enter it again.", code="key_unreadable") from None

    def _derive(self, purpose: str) -> bytes:
        return hmac.digest(self._master, purpose.encode(), "sha256")


def digest_of(secret: str) -> str:
    """What the database keeps of a token or a worker's secret."""
    return hashlib.sha256(secret.encode()).hexdigest()
