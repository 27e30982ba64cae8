"""Where a project's repository may be read from. The user's own repository is never written here."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, urlsplit

from gatecrew.addresses import permitted_address
from gatecrew.errors import GatecrewError, InvalidInput
from gatecrew.git.command import GitError, git_environment
from gatecrew.git.limited import run_git_within
from gatecrew_dispatcher.access import is_operator
from gatecrew_dispatcher.settings import Settings
from gatecrew_dispatcher.users.models import Caller

_SCP_STYLE = re.compile(r"[\w.][\w.-]*@\w[\w.-]*:(?!:).+")
_NETWORK_VARIABLES = ("http_proxy", "https_proxy", "no_proxy", "HTTPS_PROXY", "NO_PROXY", "GIT_SSL_CAINFO")


@dataclass(frozen=True)
class Source:
    kind: Literal["web", "ssh", "path", "bundle"]
    location: str
    shown: str
    trusted: bool
    configuration: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    ssh_options: dict[str, str] = field(default_factory=dict)
    username: str = ""
    token: str = field(default="", repr=False)
    """Typed into the URL, and taken out of it."""


def source_chosen_by(caller: Caller, text: str, settings: Settings) -> Source:
    """The folders that are open to members hold the first organisation's code."""
    return source_of(text, settings, trusted=is_operator(caller), paths=not caller.in_tenant)


def source_of(text: str, settings: Settings, *, trusted: bool, paths: bool = True) -> Source:
    """`trusted` is for operators, who may use the server's own files, network and SSH keys."""
    try:
        url = urlsplit(text)
        if url.scheme in ("http", "https") and url.hostname:
            return _web(text, settings, trusted=trusted)
        if (url.scheme == "ssh" and re.match(r"\w", url.netloc)) or _SCP_STYLE.fullmatch(text):
            return _ssh(text, settings, trusted=trusted)
        if url.scheme == "file" or text.startswith(("/", "~")):
            if not paths:
                raise GatecrewError(
                    "No path on the server is open to your organisation.", "Use a URL.", code="private_path"
                )
            path = Path(unquote(url.path) if url.scheme else text).expanduser().resolve()
            return _local(path, settings, trusted=trusted)
    except (ValueError, RuntimeError, OSError):
        pass
    except GatecrewError as error:
        raise InvalidInput(error.message, error.remedy, code=error.code, field="repository") from None
    remedy = "Give an https:// or ssh:// URL, or an absolute path on the server."
    raise InvalidInput("The repository's address is not valid.", remedy, field="repository")


def _web(text: str, settings: Settings, *, trusted: bool) -> Source:
    url = urlsplit(text)
    host, port = url.hostname or "", url.port or (443 if url.scheme == "https" else 80)
    configuration = {}
    if not trusted:
        # Only plain names: anything that curl might read differently would escape the pinned address.
        if not re.fullmatch(r"([^@\\\s]*@)?([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?", url.netloc, re.IGNORECASE):
            raise ValueError(host)
        address = permitted_address(host, settings.allowed_networks)
        configuration = {"http.followRedirects": "false"}
        if ":" not in host:
            configuration["http.curloptResolve"] = f"{host}:{port}:{f'[{address}]' if ':' in address else address}"
    variables = {name: os.environ[name] for name in _NETWORK_VARIABLES if name in os.environ}
    if authority := os.environ.get("SSL_CERT_FILE"):
        variables.setdefault("GIT_SSL_CAINFO", authority)
    plain = url._replace(netloc=url.netloc.rpartition("@")[2], query="").geturl()
    # A lone name before the @ is a token, as forges' own instructions have it.
    username, token = (url.username, url.password) if url.password else ("", url.username)
    variables["GIT_ALLOW_PROTOCOL"] = "http:https"
    return Source(
        "web",
        plain,
        plain,
        trusted,
        configuration,
        variables,
        username=unquote(username or ""),
        token=unquote(token or ""),
    )


def _ssh(text: str, settings: Settings, *, trusted: bool) -> Source:
    if not (found := re.match(r"(?:ssh://)?(?:\w[\w.-]*@)?([A-Za-z0-9][A-Za-z0-9.-]*)[:/][^@]*$", text)):
        raise ValueError(text)
    # ssh would look the name up again, so it is given the address that was checked.
    options = (
        {}
        if trusted
        else {"HostName": permitted_address(found[1], settings.allowed_networks), "HostKeyAlias": found[1]}
    )
    variables = {name: os.environ[name] for name in ("HOME", "SSH_AUTH_SOCK") if trusted and name in os.environ}
    return Source("ssh", text, text, trusted, variables=variables | {"GIT_ALLOW_PROTOCOL": "ssh"}, ssh_options=options)


def _local(path: Path, settings: Settings, *, trusted: bool) -> Source:
    def require_open(folder: Path) -> None:
        allowed = trusted or any(folder.is_relative_to(opened) for opened in settings.allowed_paths)
        if not allowed or folder.is_relative_to(settings.home):
            remedy = "Use a URL, or ask an admin to add the folder to GATECREW_ALLOWED_PATHS."
            raise GatecrewError("That path on the server is not open to you.", remedy, code="private_path")

    require_open(path)
    # `.git` may be a link or a pointer to anywhere, so what counts is where git would really read.
    git_folder = path / ".git" if (path / ".git").exists() else path
    try:
        found = run_git_within(
            30,
            ["rev-parse", "--path-format=absolute", "--git-common-dir"],
            git_environment() | {"GIT_DIR": str(git_folder)},
        )
    except GitError:
        remedy = "Give the repository's top folder."
        raise GatecrewError(
            f"There is no git repository at {path} on the server.", remedy, code="import_failed"
        ) from None
    require_open(Path(os.fsdecode(found).removesuffix("\n")).resolve())
    return Source("path", str(git_folder), str(path), trusted, variables={"GIT_ALLOW_PROTOCOL": "file"})
