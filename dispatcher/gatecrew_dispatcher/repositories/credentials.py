"""What opens a user's repository. It is stored sealed to that repository's address, and never shown."""

import base64
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_pem_private_key, load_ssh_private_key
from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from gatecrew.errors import InvalidInput
from gatecrew.git.repository import Repository
from gatecrew_dispatcher.keys import Keys
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.repositories.sources import Source
from gatecrew_dispatcher.scratch import scratch_file
from gatecrew_dispatcher.web.fields import AS_TYPED, Input, Secret


def _usable_key(key: str) -> str:
    key = "\n".join(line.strip() for line in key.splitlines())  # ssh reads no key with spaces or CRLF at line ends.
    load = load_ssh_private_key if "OPENSSH" in key else load_pem_private_key
    try:
        if key:
            load(key.encode(), None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise PydanticCustomError("ssh_key", "Input should be a private key without a passphrase") from None
    return key


class Credentials(Input):
    username: Secret = ""
    """For HTTPS. Most forges take any name with a token."""
    token: Secret = Field(default="", repr=False)
    ssh_key: Annotated[str, Field(max_length=20_000, repr=False), AS_TYPED, AfterValidator(_usable_key)] = ""


def credentials_of(keys: Keys, project: Project) -> Credentials:
    sealed = project.sealed_credentials
    return Credentials.model_validate_json(keys.unseal(sealed, only_for=str(project.source)) if sealed else "{}")


@contextmanager
def access_to(source: Source, credentials: Credentials, repository: Repository) -> Iterator[dict[str, str]]:
    """Git's environment. No secret is on a command line, in a URL or in a file that outlasts this."""
    configuration, variables = dict(source.configuration), dict(source.variables)
    if (credentials.token and source.kind != "web") or (credentials.ssh_key and source.kind != "ssh"):
        raise InvalidInput(
            "These credentials do not fit the address.", "HTTPS takes a token, SSH a key.", field="credentials"
        )
    if credentials.token:
        basic = base64.b64encode(f"{credentials.username or 'git'}:{credentials.token}".encode()).decode()
        configuration |= {"http.extraHeader": f"Authorization: Basic {basic}", "http.followRedirects": "false"}
    if source.kind != "ssh":
        yield repository.environment(configuration) | variables
        return
    if not (credentials.ssh_key or source.trusted):
        raise InvalidInput("SSH needs a key of the project's own.", "Give a read-only deploy key.", field="credentials")
    with scratch_file(repository.path) as key:
        options = {"BatchMode": "yes", "ConnectTimeout": "20", **source.ssh_options}
        if credentials.ssh_key:
            key.write(f"{credentials.ssh_key}\n".encode())
            key.flush()
            # The host's key is remembered from the first connection, and any other is refused after that.
            known_hosts = {
                "UserKnownHostsFile": f'"{repository.path}/known_hosts"',
                "StrictHostKeyChecking": "accept-new",
            }
            options |= {
                "IdentityFile": f'"{key.name}"',
                "IdentitiesOnly": "yes",
                "IdentityAgent": "none",
                **known_hosts,
            }
        own_settings = ["-F", "none"] if credentials.ssh_key else []
        command = shlex.join(["ssh", *own_settings, *(f"-o{name}={value}" for name, value in options.items())])
        yield repository.environment(configuration) | variables | {"GIT_SSH_COMMAND": command}
