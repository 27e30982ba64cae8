"""Feishu's custom bots."""

import base64
import hmac
import time
from typing import Any

import httpx2

from gatecrew.addresses import public_trust
from gatecrew_dispatcher.notifications.connections import TIMEOUT_SECONDS, unreachable


def post(url: str, secret: str | None, text: str) -> str | None:
    """Returns why it was refused, if it was."""
    message: dict[str, Any] = {"msg_type": "text", "content": {"text": text}}
    if secret:
        timestamp = str(int(time.time()))
        signature = hmac.digest(f"{timestamp}\n{secret}".encode(), b"", "sha256")  # Both are the key, and sign nothing.
        message |= {"timestamp": timestamp, "sign": base64.b64encode(signature).decode()}
    try:
        response = httpx2.post(url, json=message, verify=public_trust(), timeout=TIMEOUT_SECONDS)
        if not response.is_success:
            return f"Feishu answered {response.status_code}."
        answer = response.json()
    except (httpx2.HTTPError, ValueError) as error:
        raise unreachable(error) from None
    return f"Feishu refused it with {answer['code']}: {answer.get('msg')}." if answer.get("code") else None
