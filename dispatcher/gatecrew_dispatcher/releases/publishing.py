"""Makes an approved release real: its tag, the default branch and the package. Repeating it is harmless."""

import gzip
import hashlib
import io
import os
import re
import tarfile
from pathlib import Path
from typing import IO

from filelock import FileLock

from gatecrew.git.repository import Repository
from gatecrew_dispatcher.documents.service import approved_documents
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.releases.models import Release
from gatecrew_dispatcher.repositories.fetching import set_default_branch
from gatecrew_dispatcher.requirements.matrix import matrix_files
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.stages.models import STAGE_NAMES


def package_file(runtime: Runtime, release: Release) -> Path:
    return runtime.repository(release.project_id).path / "packages" / f"{release.tag}.tar.gz"


def package_name(project: Project, release: Release) -> str:
    return f"{_slug(project.name) or 'project'}-{release.tag}"


def mirror_default_branch(runtime: Runtime, project_id: str) -> None:
    with FileLock(runtime.repository(project_id).path / "mirroring.lock"), runtime.read() as session:
        project = session.get_one(Project, project_id)
        set_default_branch(runtime.repository(project_id), project.default_branch, project.head)


def publish(runtime: Runtime, release_id: str) -> None:
    with FileLock(runtime.settings.home / "publishing.lock"):
        with runtime.read() as session:
            release = session.get(Release, release_id)
            if not release or release.sha256:
                return
            project = session.get_one(Project, release.project_id)
            documents = {
                f"{number}-{_slug(STAGE_NAMES[number])}.md": markdown.encode()
                for number, markdown in approved_documents(session, release.iteration_id).items()
            } | matrix_files(session, session.get_one(Iteration, release.iteration_id))
        repository, file = runtime.repository(project.id), package_file(runtime, release)
        repository.move(f"refs/tags/{release.tag}", release.commit)
        mirror_default_branch(runtime, project.id)
        file.parent.mkdir(exist_ok=True)
        with file.open("w+b") as package:
            _pack(package, repository, release, package_name(project, release), documents)
            package.flush()
            os.fsync(package.fileno())
            package.seek(0)
            checksum = hashlib.file_digest(package, "sha256").hexdigest()
        with runtime.write() as tx:
            release = tx.session.get_one(Release, release_id)
            release.sha256, release.size = checksum, file.stat().st_size
            tx.emit("release.published", release, tag=release.tag, sha256=checksum)


def _pack(package: IO[bytes], repository: Repository, release: Release, name: str, documents: dict[str, bytes]) -> None:
    with (
        gzip.GzipFile("", "wb", 6, package, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w|") as archive,
        repository.stream("archive", f"--prefix={name}/source/", release.commit) as stream,
        tarfile.open(fileobj=stream, mode="r|") as source,
    ):
        for member in source:
            archive.addfile(member, source.extractfile(member) if member.isfile() else None)
        for file_name, content in documents.items():
            member = tarfile.TarInfo(f"{name}/documents/{file_name}")
            member.size, member.mtime = len(content), int(release.created_at.timestamp())
            archive.addfile(member, io.BytesIO(content))


def _slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower()))[:50]
