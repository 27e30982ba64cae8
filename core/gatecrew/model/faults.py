"""What a provider's error means: try again, wait, shorten the conversation, or give up."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from gatecrew.errors import GatecrewError
from gatecrew.text import one_line


class ModelFault(GatecrewError):
    """Asking again would not help."""

    code = "model_failed"


class PassingFault(ModelFault):
    def __init__(self, message: str, *, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait
        """The seconds that the provider asked for."""


class RateLimited(PassingFault):
    code = "rate_limited"


class ContextOverflow(ModelFault):
    code = "context_overflow"


class BadRequest(ModelFault):
    """The provider objects to how the request is written."""

    def __init__(self, message: str, body: str) -> None:
        super().__init__(message)
        self.body = body


_EXHAUSTED = re.compile(
    r"insufficient_quota|credit_balance_exhausted|spend_limit|usage_limit_exceeded|per.?day|insufficient.balance"
    r"|credit balance is too low|reached your specified API usage limits",
    re.I,
)
_OVERFLOW = re.compile(
    r"context_length_exceeded|maximum context length|exceeds the context window|prompt is too long|input token count"
    r"|context window exceeds limit|exceed_context_size_error|context size has been exceeded|exceed context limit",
    re.I,
)
_OVER_A_MINUTES_TOKENS = re.compile(r"request too large.*(?:TPM|tokens per min)", re.I)
_MESSAGE = re.compile(r'"(?:message|status_msg|error|detail)"\s*:\s*"((?:[^"\\]|\\.)+)"')
_RETRY_DELAY = re.compile(r'"retryDelay"\s*:\s*"(\d+(?:\.\d+)?)s"')
_REMEDIES = {
    401: "Check the provider's API key.",
    403: "Check that the provider's API key may use this model.",
    404: "Check the model's name and the provider's base URL.",
}
_NAMED_STATUSES = {
    "invalid_request_error": 400,
    "invalid_prompt": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
    "overloaded_error": 529,
}


def fault_of(status: int, body: str, headers: Mapping[str, str]) -> ModelFault:
    said = one_line(found[1] if (found := _MESSAGE.search(body)) else body, 400).rstrip(".")
    message = f"The model's provider answered {status}: {said or 'no reason given'}."
    wait = asked_wait(headers, body)
    if _OVERFLOW.search(body):
        return ContextOverflow(message, "Use a model with a larger context window, or ask for less at once.")
    if _OVER_A_MINUTES_TOKENS.search(body):
        return ContextOverflow(message, "Have the provider raise the limit, or lower the model's output limit.")
    if _EXHAUSTED.search(body) or (status == 402 and wait is None):
        return ModelFault(
            message, "The quota or balance is used up: top it up or wait, then retry.", code="quota_exhausted"
        )
    if status in (402, 429):
        return RateLimited(message, wait=wait)
    if status in (408, 409) or status >= 500:
        return PassingFault(message, wait=wait)
    if status in (400, 422):
        return BadRequest(message, body)
    return ModelFault(message, _REMEDIES.get(status, ""))


def inner_fault(error: object) -> ModelFault:
    """For an error that came inside a 200."""
    details = error if isinstance(error, dict) else {}
    code = str(details.get("code"))
    named = _NAMED_STATUSES.get(code) or _NAMED_STATUSES.get(str(details.get("type")), 500)
    status = int(code) if code.isdecimal() and len(code) == 3 else named
    return fault_of(status, json.dumps({"error": error}, ensure_ascii=False), {})


def asked_wait(headers: Mapping[str, str], body: str) -> float | None:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return float(found[1]) if (found := _RETRY_DELAY.search(body)) else None
