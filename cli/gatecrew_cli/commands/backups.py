"""`gatecrew backup` and `gatecrew restore`. They work on the server's own data, not through the API."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy.exc import DBAPIError

from gatecrew.errors import GatecrewError
from gatecrew.settings import load_settings
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json
from gatecrew_cli.command import command
from gatecrew_cli.views import screen
from gatecrew_dispatcher.archives.backup import Manifest, back_up
from gatecrew_dispatcher.archives.restore import restore as restore_from
from gatecrew_dispatcher.settings import Settings

PassphraseStdin = Annotated[bool, typer.Option("--passphrase-stdin", help="Read the passphrase from standard input.")]
WithoutKey = Annotated[
    bool, typer.Option("--without-key", help="Leave out the encryption key, and ask for no passphrase.")
]


@command
def backup(
    file: Annotated[Path, typer.Argument(help="A new file, such as gatecrew-backup.zip.")],
    passphrase_stdin: PassphraseStdin = False,
    without_key: WithoutKey = False,
) -> Json:
    """Run it with the server's GATECREW_HOME and GATECREW_DATABASE_URL. The server may keep running."""
    with _own_data() as settings:
        manifest = back_up(settings, file, None if without_key else _passphrase(passphrase_stdin, twice=True))
    screen.done(f"Saved {file} ({file.stat().st_size:,} bytes). Projects: {len(manifest.repositories)}.")
    screen.say("Keep it private: code, documents and password hashes in it are not encrypted.", style="dim")
    return _summary(file, manifest, with_key=not without_key)


@command
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `gatecrew backup` wrote.")],
    passphrase_stdin: PassphraseStdin = False,
    without_key: WithoutKey = False,
) -> Json:
    """It fills GATECREW_HOME and GATECREW_DATABASE_URL, which must be empty, before the server's first start."""
    with _own_data() as settings:
        manifest = restore_from(settings, file, None if without_key else lambda: _passphrase(passphrase_stdin))
    screen.done(f"Restored the backup of {screen.moment(manifest.created_at.isoformat())} into {settings.home}.")
    if not (with_key := bool(manifest.locked_key) and not without_key):
        screen.say(
            "The key was not restored: sign in again, and enter providers' keys and repository credentials anew."
        )
    screen.hint("Work that was running goes on with", "gatecrew serve")
    return _summary(file, manifest, with_key=with_key)


@contextmanager
def _own_data() -> Iterator[Settings]:
    try:
        yield load_settings(Settings)
    except DBAPIError as error:
        cause = " ".join(str(error.orig).split())
        raise GatecrewError(f"The database failed: {cause}.", "Check GATECREW_DATABASE_URL.") from None


def _passphrase(from_stdin: bool, *, twice: bool = False) -> str:
    return inputs.secret("Passphrase", from_stdin, twice=twice, option="--passphrase-stdin")


def _summary(file: Path, manifest: Manifest, *, with_key: bool) -> Json:
    described = manifest.model_dump(mode="json", include={"revision", "created_at", "rows"})
    return {"file": str(file.resolve()), "with_key": with_key, **described}
