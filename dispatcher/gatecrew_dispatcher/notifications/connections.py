"""What every connection to an address that a member chose has in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from gatecrew.errors import Forbidden, GatecrewError
from gatecrew_dispatcher.errands.queue import TryLater

TIMEOUT_SECONDS = 15
LONGEST_SECONDS = 30


@contextmanager
def keeping_the_host_secret() -> Iterator[None]:
    """The guard's refusals name the host, and every member reads the log."""
    try:
        yield
    except GatecrewError as error:
        if error.code == "unknown_host":
            raise TryLater("The host was not found.", error.remedy) from None
        if error.code == "private_address":
            raise Forbidden("The host is on a private network.", error.remedy, code=error.code) from None
        raise


def unreachable(error: BaseException) -> TryLater:
    """Says why in the system's words, since a library's can hold the address."""
    cause = error
    while not isinstance(cause, OSError) and (earlier := cause.__cause__ or cause.__context__):
        cause = earlier
    reason = getattr(cause, "reason", None) or getattr(cause, "strerror", None) or type(cause).__name__
    return TryLater(f"The connection failed ({reason}).", "Check that the receiver is running.")
