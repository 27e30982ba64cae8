"""E-mail. Apprise reads the address and writes the message; the connection is made here, where it can be guarded."""

import io
import smtplib
import socket
import ssl
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing, suppress
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

from gatecrew.addresses import permitted_address
from gatecrew.errors import GatecrewError, InvalidInput
from gatecrew_dispatcher.errands.queue import TryLater
from gatecrew_dispatcher.errands.time_limit import Watch, time_limit
from gatecrew_dispatcher.notifications.chats import silence_apprise
from gatecrew_dispatcher.notifications.connections import LONGEST_SECONDS, TIMEOUT_SECONDS, unreachable

# Apprise's others read key files, fetch keys from the web or turn off TLS checks.
_OPTIONS = ("from", "to", "name", "smtp", "mode", "user", "pass")
MAX_RECIPIENTS, MAX_REPLY_BYTES = 20, 2**16
_EXAMPLE = "Write it like mailtos://USER:PASSWORD@smtp.example.com?from=crew@example.com&to=team@example.com."


def account_in(address: str) -> Any:
    silence_apprise()
    from apprise.exception import AppriseException
    from apprise.plugins.email import NotifyEmail

    plugin: Any = NotifyEmail
    account = None
    with suppress(AppriseException, TypeError, ValueError):
        if address.startswith(("mailto://", "mailtos://")) and (parts := plugin.parse_url(address)):
            if parts["qsd"].keys() - _OPTIONS:
                raise _invalid("The address has an option that is not allowed.", f"Use only {', '.join(_OPTIONS)}.")
            if len(parse_qsl(address.partition("?")[2])) > len(parts["qsd"]):  # Apprise would keep only the last.
                raise _invalid("The address has an option twice.", "Put commas between the recipients of one `to`.")
            account = plugin(**parts)
    if not account or not account.smtp_host or not 0 < account.port < 2**16:
        raise _invalid("That is not a mail server's address with a sender.")
    if account.invalid_targets or not 0 < len(account.targets) <= MAX_RECIPIENTS:
        raise _invalid(f"`to` should be 1 to {MAX_RECIPIENTS} e-mail addresses, with commas between them.")
    if account.password and account.secure_mode == "insecure":
        raise _invalid("The password would be sent unencrypted.", "Begin the address with mailtos://.")
    if not f"{account.user}{account.password}".isascii():
        raise _invalid("The user and the password can hold only ASCII.", "Use an application password.")
    return account


def host_of(address: str) -> str:
    return str(account_in(address).smtp_host).strip("[]")


def send(
    address: str, title: str, text: str, allowed: Sequence[str] | None, only: Collection[int] = ()
) -> dict[int, int]:
    """To the recipients with these numbers, or else to all. Returns the server's code for each that it refused."""
    from apprise import NotifyFormat

    account, host = account_in(address), host_of(address)
    numbered = enumerate((email for _, email in account.targets), 1)
    recipients = {email: number for number, email in numbered if not only or number in only}
    first, *others = account.targets
    [message] = account.prepare_emails(
        subject=title.replace("=?", "=\N{FULLWIDTH QUESTION MARK}"),  # Or a name could pass for an encoded word.
        body=text,
        from_addr=account.from_addr,
        to=[first],
        cc={email for _, email in others},
        notify_format=NotifyFormat.TEXT,
        headers={"Auto-Submitted": "auto-generated"},
    )
    checked = host if allowed is None else permitted_address(host, allowed)
    try:
        with (
            time_limit(LONGEST_SECONDS) as watch,
            closing(_Pinned(host, account.port, checked, account.secure_mode, watch)) as smtp,
        ):
            if account.secure_mode == "starttls":
                smtp.starttls(context=_trust())
            if account.user and account.password:
                smtp.login(account.user, account.password)
            refused = smtp.sendmail(account.from_addr[1], list(recipients), message.body)
            with suppress(OSError):
                smtp.quit()
    except smtplib.SMTPRecipientsRefused as error:
        raise refusal_of({recipients[email]: code for email, (code, _) in error.recipients.items()}) from None
    except smtplib.SMTPResponseException as error:
        raise _refusal(error.smtp_code, "Check the user, the password and the sender.") from None
    except smtplib.SMTPNotSupportedError:
        raise GatecrewError("The mail server offers no STARTTLS or no sign-in.", "Check the port and `mode`.") from None
    except OSError as error:
        raise unreachable(error) from None
    return {recipients[email]: code for email, (code, _) in refused.items()}


def refusal_of(refused: Mapping[int, int]) -> GatecrewError:
    """By number, since every member reads the log."""
    named = ", ".join(f"recipient {number} ({code})" for number, code in refused.items())
    return _refusal(min(refused.values()), f"It refused {named}. Check the recipients.")


@cache
def _trust() -> ssl.SSLContext:
    """Not `public_trust`, which HTTP clients set to announce HTTP: a mail server may refuse that."""
    return ssl.create_default_context()


class _Pinned(smtplib.SMTP):
    """Connects to the address that was checked, and verifies the certificate against the name."""

    def __init__(self, host: str, port: int, checked: str, mode: str, watch: Watch) -> None:
        self._checked, self._mode, self._watch = checked, mode, watch
        super().__init__(host, port, socket.gethostname(), TIMEOUT_SECONDS)

    def _get_socket(self, host: str, port: int, timeout: float) -> socket.socket:
        self._watch(connection := socket.create_connection((self._checked, port), timeout))
        if self._mode == "ssl":
            return _trust().wrap_socket(connection, server_hostname=host)
        return connection

    def getreply(self) -> tuple[int, bytes]:
        if self.sock and not self.file:
            self.file = _Replies(self.sock.makefile("rb", buffering=0))
        return super().getreply()


class _Replies(io.BufferedReader):
    """smtplib limits a line's length, but keeps any number of lines."""

    _left = MAX_REPLY_BYTES

    def readline(self, size: int | None = -1, /) -> bytes:
        line = super().readline(size)
        self._left -= len(line)
        if self._left < 0:
            raise TryLater("The mail server's answer is too long.", "Check the host and the port.")
        return line


def _refusal(code: int, remedy: str) -> GatecrewError:
    return (GatecrewError if code >= 500 else TryLater)(f"The mail server answered {code}.", remedy)


def _invalid(message: str, remedy: str = _EXAMPLE) -> InvalidInput:
    return InvalidInput(message, remedy, field="address")
