"""Restoring a backup into an empty installation: all of it, or nothing."""

import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from sqlalchemy import Connection, inspect, select
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict, GatecrewError
from gatecrew.git.repository import Repository
from gatecrew_dispatcher.archives.backup import MANIFEST, Manifest
from gatecrew_dispatcher.archives.container import damaged, part, reading, whole_part
from gatecrew_dispatcher.archives.passphrase import unlock
from gatecrew_dispatcher.archives.repositories import make_durable, read_objects, read_own_files, set_refs
from gatecrew_dispatcher.archives.rows import read_rows, tables_of
from gatecrew_dispatcher.database.engine import Database
from gatecrew_dispatcher.database.migrate import known_revisions, upgrade
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.queue import active_jobs
from gatecrew_dispatcher.jobs.setbacks import suspend
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.releases.models import Release
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.settings import Settings

_MANIFEST_BYTES = 256 * 2**20


def restore(settings: Settings, file: Path, ask_passphrase: Callable[[], str] | None) -> Manifest:
    """With no way to ask for the passphrase, the key is left out."""
    with reading(file) as archive:
        manifest = Manifest.model_validate_json(whole_part(archive, MANIFEST, _MANIFEST_BYTES))
        if manifest.revision not in known_revisions():
            raise GatecrewError("The backup was written by a newer Gatecrew.", "Upgrade this installation first.")
        key = unlock(manifest.locked_key, ask_passphrase()) if manifest.locked_key and ask_passphrase else None
        _install(settings, archive, manifest, key)
    with Runtime(settings).write() as tx:
        # Their workers are gone or belong to the old installation, so there is no lease to wait for.
        for job in active_jobs(tx, Job.status == "running"):
            suspend(tx, job, "suspended")
        tx.emit("installation.restored", backed_up_at=manifest.created_at.isoformat())
    return manifest


def _install(settings: Settings, archive: ZipFile, manifest: Manifest, key: bytes | None) -> None:
    home, database = settings.home, Database(settings.database_url, settings.home)
    repositories, key_file = settings.repositories, settings.key_file
    if any(repositories.glob("*")) or (key and key_file.exists() and key_file.read_bytes() != key):
        raise _occupied(f"{home} already holds an installation.")
    with ExitStack() as undo:
        if not home.exists():
            home.mkdir(mode=0o700, parents=True)
            undo.callback(_remove_if_empty, home)
        if database.is_sqlite and not (own := Path(database.engine.url.database or "")).exists():
            undo.callback(own.unlink, missing_ok=True)
        undo.callback(database.engine.dispose)
        with TemporaryDirectory(dir=home, prefix="restoring-") as folder, database.write() as session:
            _load_tables(session.connection(), archive, manifest)
            (staged := Path(folder, "repositories")).mkdir()
            _load_repositories(session, archive, manifest, staged)
            if key and not key_file.exists():
                key_file.touch(0o600, exist_ok=False)
                undo.callback(key_file.unlink)
                with key_file.open("wb") as content:
                    content.write(key)
                    make_durable(content)
            staged.rename(repositories)
            undo.callback(shutil.rmtree, repositories)
        undo.pop_all()
    database.engine.dispose()


def _load_tables(connection: Connection, archive: ZipFile, manifest: Manifest) -> None:
    """Into the schema that they were written in, which is then migrated like any other."""
    if inspect(connection).get_table_names():
        raise _occupied("The database is not empty.")
    upgrade(connection, manifest.revision)
    tables = tables_of(connection)
    if odd := {table.name for table in tables} ^ manifest.rows.keys():
        raise damaged(f"its tables are not those of schema {manifest.revision} ({', '.join(sorted(odd))})")
    for table in tables:
        with part(archive, f"tables/{table.name}.jsonl") as source:
            if read_rows(connection, table, source) != manifest.rows[table.name]:
                raise damaged(f"the table {table.name} does not have the rows that were written")
    upgrade(connection, "head")


def _load_repositories(session: Session, archive: ZipFile, manifest: Manifest, staged: Path) -> None:
    for project in session.scalars(select(Project)).all():
        if project.id not in manifest.repositories:  # Whose ids are known to be harmless in a path.
            raise damaged(f"the project {project.name} has no repository")
        iterations = session.scalars(select(Iteration).filter_by(project_id=project.id)).all()
        releases = session.scalars(select(Release).filter_by(project_id=project.id)).all()
        repository, folder = Repository(staged / f"{project.id}.git"), f"repositories/{project.id}"
        read_objects(archive, folder, repository, trusted=True)
        set_refs(repository, manifest.repositories[project.id], project, iterations, releases)
        read_own_files(archive, folder, repository, releases)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _occupied(message: str) -> Conflict:
    remedy = "A restore overwrites nothing. Give it a new GATECREW_HOME and an empty database."
    return Conflict(message, remedy, code="not_empty")
