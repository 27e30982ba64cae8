"""The installation's key under a passphrase: scrypt, then AES-256-GCM."""

import secrets
import unicodedata

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from gatecrew.errors import InvalidInput

MIN_LENGTH = 12
_SALT_BYTES, _NONCE_BYTES = 16, 12


def lock(key: bytes, passphrase: str) -> str:
    if len(passphrase) < MIN_LENGTH:
        raise InvalidInput("The passphrase is too short.", f"Use {MIN_LENGTH} characters or more.", field="passphrase")
    salt, nonce = secrets.token_bytes(_SALT_BYTES), secrets.token_bytes(_NONCE_BYTES)
    return (salt + nonce + _cipher(passphrase, salt).encrypt(nonce, key, None)).hex()


def unlock(locked: str, passphrase: str) -> bytes:
    raw = bytes.fromhex(locked)
    salt, rest = raw[:_SALT_BYTES], raw[_SALT_BYTES:]
    try:
        return _cipher(passphrase, salt).decrypt(rest[:_NONCE_BYTES], rest[_NONCE_BYTES:], None)
    except InvalidTag:
        remedy = "Nothing was changed. If it is lost, restore with --without-key and enter the saved keys again."
        raise InvalidInput("That is not this backup's passphrase.", remedy, code="wrong_passphrase") from None


def _cipher(passphrase: str, salt: bytes) -> AESGCM:
    # Another machine's keyboard may compose the same letters differently.
    typed = unicodedata.normalize("NFKC", passphrase).encode()
    return AESGCM(Scrypt(salt, length=32, n=2**17, r=8, p=1).derive(typed))
