"""Skills as a job is told of them. Their files travel as git objects."""

from collections.abc import Iterable

from gatecrew.errors import TooLarge
from gatecrew.frozen import Frozen, ObjectId

SKILL_FILE, SKILLS_FOLDER = "SKILL.md", ".agents/skills"
MAX_SKILL_BYTES, MAX_SKILL_FILES = 10 * 2**20, 500
_LITTER = {".git", ".ds_store", "__macosx", "__pycache__", "thumbs.db"}


class SkillCard(Frozen):
    """What the front matter of a SKILL.md says."""

    name: str
    description: str = ""
    programs: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    """With `programs`, what its commands need."""
    fault: str = ""
    """Why it cannot be read."""


class Skills(Frozen):
    cards: tuple[SkillCard, ...]
    tree: ObjectId
    """Holds a folder for each that has no fault."""


class UnusableSkill(Frozen):
    """The event `skill.unusable`."""

    name: str
    cause: str


def is_skill_file(path: str) -> bool:
    return path.casefold() == SKILL_FILE.casefold()


def is_litter(parts: Iterable[str]) -> bool:
    """What tools and systems leave in a folder."""
    return any(part.casefold() in _LITTER for part in parts)


def require_within_limits(sizes: list[int]) -> None:
    if len(sizes) > MAX_SKILL_FILES or sum(sizes) > MAX_SKILL_BYTES:
        message = f"A skill has at most {MAX_SKILL_FILES} files and 10 MiB, also when unpacked."
        raise TooLarge(message, "Leave out what agents do not need.", field="file")
