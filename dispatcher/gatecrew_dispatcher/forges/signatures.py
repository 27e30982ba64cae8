"""Each sender's proof that it knows the secret. All comparisons take constant time."""

import base64
import hmac
import time
from collections.abc import Mapping
from urllib.parse import unquote, unquote_to_bytes

from gatecrew.errors import Unauthenticated
from gatecrew_dispatcher.forges.news import Sender

SECRET_PREFIX = "whsec_"
GITEE_TOLERANCE_SECONDS, GITLAB_TOLERANCE_SECONDS = 3600, 300
MAX_UNPROVEN_FORM_BYTES = 2 * 2**20
_PROOF: dict[Sender, str] = {
    "github": "X-Hub-Signature-256",
    "gitlab": "X-Gitlab-Token",
    "gitea": "X-Gitea-Signature",
    "gitee": "X-Gitee-Token",
    "generic": "X-Gatecrew-Signature",
}


def require_authentic(sender: Sender, headers: Mapping[str, str], body: bytes, secret: str) -> None:
    given = headers.get(_PROOF[sender].lower(), "").strip()
    match sender:
        case "github" | "generic":
            authentic = _same(given.lower(), f"sha256={_mac(secret.encode(), body).hex()}")
        case "gitea":
            # Of a form it signs the JSON, and decoding takes many times the form's size in memory.
            signed = json_of(body) if len(body) <= MAX_UNPROVEN_FORM_BYTES else body
            given = given or headers.get("x-forgejo-signature", "")
            authentic = _same(given.lower(), _mac(secret.encode(), signed).hex())
        case "gitlab":
            authentic = _same(given, secret) or _is_signed_by_gitlab(headers, body, secret)
        case "gitee":
            authentic = _same(unquote(given), secret) or _is_signed_by_gitee(headers, unquote(given), secret)
    if not authentic:
        signed_instead = sender == "gitlab" and not given and "webhook-signature" in headers
        proof = "webhook-signature" if signed_instead else _PROOF[sender]
        fault = "does not fit this webhook's secret" if given or signed_instead else "is missing"
        raise Unauthenticated(f"{proof} {fault}.", "Give the sender the secret that came with this URL.")


def json_of(body: bytes) -> bytes:
    """Forms are told by their field, since curl calls any body a form."""
    if not body.startswith(b"payload="):
        return body
    return unquote_to_bytes(body.removeprefix(b"payload=").partition(b"&")[0].replace(b"+", b" "))


def _is_signed_by_gitlab(headers: Mapping[str, str], body: bytes, secret: str) -> bool:
    """As Standard Webhooks has it."""
    if not (secret.startswith(SECRET_PREFIX) and (signatures := headers.get("webhook-signature", "").split())):
        return False
    key, sent = base64.b64decode(secret.removeprefix(SECRET_PREFIX)), headers.get("webhook-timestamp", "")
    wanted = base64.b64encode(_mac(key, _bytes(f"{headers.get('webhook-id', '')}.{sent}.") + body)).decode()
    return any(_same(each, f"v1,{wanted}") for each in signatures) and _in_time(sent, 1, GITLAB_TOLERANCE_SECONDS)


def _is_signed_by_gitee(headers: Mapping[str, str], given: str, secret: str) -> bool:
    sent = headers.get("x-gitee-timestamp", "")
    wanted = base64.b64encode(_mac(secret.encode(), _bytes(f"{sent}\n{secret}"))).decode()
    return _same(given, wanted) and _in_time(sent, 1000, GITEE_TOLERANCE_SECONDS)


def _in_time(sent: str, per_second: int, tolerance: int) -> bool:
    """Raises rather than says no: the signature was right, so its sender may learn the cause."""
    if not (sent.isdecimal() and len(sent) < 20 and abs(int(sent) / per_second - time.time()) <= tolerance):
        message = f"The hook was not signed within {tolerance // 60} minutes of this server's time."
        raise Unauthenticated(message, "Check both clocks.")
    return True


def _mac(key: bytes, message: bytes) -> bytes:
    return hmac.digest(key, message, "sha256")


def _same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(_bytes(given), _bytes(wanted))


def _bytes(header: str) -> bytes:
    return header.encode(errors="replace")
