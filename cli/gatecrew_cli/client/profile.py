"""What is kept in the user's config folder: the sign-in, the chosen project and what they have read."""

import json
import os
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_config_path

from gatecrew.errors import Unauthenticated
from gatecrew_cli.client.api import Api, server_url

DEFAULT_URL = "http://127.0.0.1:8000"
FOLDER = user_config_path("gatecrew")
_LOGIN = FOLDER / "login.json"


@dataclass(frozen=True)
class Login:
    url: str
    username: str
    token: str
    token_id: str

    @classmethod
    def stored(cls) -> "Login | None":
        try:
            return cls(**json.loads(_LOGIN.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None  # Signing in again mends a damaged file too.

    def store(self) -> None:
        _write_privately(_LOGIN, json.dumps(asdict(self)))

    def forget(self) -> None:
        _LOGIN.unlink()


def chosen_url() -> str:
    login = Login.stored()
    return server_url(os.environ.get("GATECREW_URL") or (login.url if login else DEFAULT_URL))


def connect() -> Api:
    """The stored token goes only to the address that it was stored with."""
    url, login = chosen_url(), Login.stored()
    token = os.environ.get("GATECREW_TOKEN", "").strip() or (login.token if login and login.url == url else "")
    if not token:
        raise Unauthenticated(f"You are not signed in to {url}.", "Run `gatecrew login`, or set GATECREW_TOKEN.")
    return Api(url, token)


class Bookmarks:
    """The chosen project, and what was last read. Each has a file, so that commands running side by side lose none."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @classmethod
    def of(cls, api: Api) -> "Bookmarks":
        return cls(FOLDER / "servers" / _file_name(api.url))

    def recall(self, key: str) -> str | None:
        file = self._folder / _file_name(key)
        return file.read_text() if file.exists() else None

    def keep(self, key: str, value: object) -> None:
        _write_privately(self._folder / _file_name(key), str(value))


def _file_name(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:24]


def _write_privately(file: Path, text: str) -> None:
    """A temporary file has mode 0600 from its first byte, and takes the old one's place whole."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(text)
    Path(draft.name).replace(file)
