"""Every expected failure: a stable code, what went wrong, and what to do next."""


class GatecrewError(Exception):
    code = "error"

    def __init__(self, message: str, remedy: str = "", *, code: str | None = None, field: str | None = None) -> None:
        super().__init__(f"{message} {remedy}".strip())
        self.message = message
        self.remedy = remedy
        self.code = code or self.code
        self.field = field


class InvalidInput(GatecrewError):
    code = "invalid_input"


class TooLarge(GatecrewError):
    code = "too_large"


class Unauthenticated(GatecrewError):
    code = "unauthenticated"


class Forbidden(GatecrewError):
    code = "forbidden"


class NotFound(GatecrewError):
    code = "not_found"


class Expired(GatecrewError):
    code = "expired"


class ProviderUnavailable(GatecrewError):
    code = "provider_unavailable"


class Conflict(GatecrewError):
    """The thing is in the wrong state, or the caller's version of it is outdated."""

    code = "wrong_state"


class TooManyTries(GatecrewError):
    code = "too_many_tries"


class Outage(GatecrewError):
    """Something that the work needs is away for now. It is never a verdict on the work."""

    code = "unavailable"


class Stopped(GatecrewError):
    """The attempt was cancelled, paused or replaced, so its work no longer counts."""

    code = "attempt_stopped"

    def __init__(self, message: str = "This attempt is no longer the job's current one.") -> None:
        super().__init__(message)
