"""The uploaded skills that travel with a team."""

import base64
import io
import stat
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.agent.tools import describe
from gatecrew.errors import GatecrewError
from gatecrew.skills import MAX_SKILL_FILES, SKILL_FILE
from gatecrew.text import clip
from gatecrew_dispatcher.skills.folders import File, Folder, folder_of, unzipped
from gatecrew_dispatcher.skills.front_matter import MAX_NAME, renamed
from gatecrew_dispatcher.skills.models import Skill


class _FileRecord(BaseModel):
    path: str
    content: str
    encoding: Literal["utf-8", "base64"] = "utf-8"
    executable: bool = False


class _SkillRecord(BaseModel):
    files: list[_FileRecord] = Field(max_length=MAX_SKILL_FILES)


def skill_record(files: Sequence[File]) -> dict[str, Any]:
    """Text stays text, so that whoever imports it can read it first."""
    return _SkillRecord(files=list(map(_file_record, files))).model_dump(exclude_defaults=True)


def arriving_skills(session: Session, organisation_id: str, records: dict[str, Any]) -> dict[str, Folder | str]:
    """By its name in the bundle: each as it would be saved here, or the cause for which it cannot be."""
    held = dict(session.execute(select(Skill.name, Skill.digest).filter_by(organisation_id=organisation_id)).all())
    arriving: dict[str, Folder | str] = {}
    for name, given in records.items():
        try:
            folder = folder_of(map(_file, _SkillRecord.model_validate(given).files))
            arriving[name] = next(
                each for each in _under_each_name(folder) if held.setdefault(each.card.name, each.digest) == each.digest
            )
        except ValidationError as error:
            arriving[name] = describe(error)
        except (GatecrewError, ValueError) as error:
            arriving[name] = str(error)
    return arriving


def scripts_of(folder: Folder) -> str:
    """What an admin is asked to agree to, with the checksum of all its files. Empty if it has none."""
    with zipfile.ZipFile(io.BytesIO(folder.archive)) as archive:
        paths = [
            entry.filename
            for entry in archive.infolist()
            if entry.external_attr >> 16 & stat.S_IXUSR or entry.filename.lower().startswith("scripts/")
        ]
    return f"{folder.card.name}: {clip(', '.join(paths), 1000)} (sha256 {folder.digest[:16]})" if paths else ""


def _under_each_name(folder: Folder) -> Iterator[Folder]:
    yield folder
    files = unzipped(folder.archive)
    for number in count(2):
        name = f"{folder.card.name[: MAX_NAME - 5].rstrip('-')}-{number}"
        numbered = folder_of(
            file._replace(content=renamed(file.content.decode(), name).encode()) if file.path == SKILL_FILE else file
            for file in files
        )
        if numbered.card.name != name:
            raise ValueError("Its name is taken, and its front matter has no line `name:` to number.")
        yield numbered


def _file_record(file: File) -> _FileRecord:
    with suppress(UnicodeDecodeError):
        return _FileRecord(path=file.path, content=file.content.decode(), executable=file.executable)
    content = base64.b64encode(file.content).decode()
    return _FileRecord(path=file.path, content=content, encoding="base64", executable=file.executable)


def _file(record: _FileRecord) -> File:
    binary = record.encoding == "base64"
    content = base64.b64decode(record.content, validate=True) if binary else record.content.encode()
    return File(record.path, content, record.executable)
