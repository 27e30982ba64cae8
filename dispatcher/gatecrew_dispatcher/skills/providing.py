"""A task's skills, as one tree in the project's repository. No commit names it, and workers fetch it like any other."""

from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from cachetools import LRUCache
from sqlalchemy.orm import Session

from gatecrew.git.repository import Repository
from gatecrew.skills import Skills
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.skills.folders import unzipped
from gatecrew_dispatcher.skills.in_repository import Found, skills_in
from gatecrew_dispatcher.skills.models import Skill
from gatecrew_dispatcher.skills.service import skills_named

_trees: LRUCache[str, str] = LRUCache(1024)
_writing = Lock()


def skills_for(session: Session, repository: Repository, base_tree: str, role: Role) -> Skills | None:
    """What an admin gave the role outranks a skill of the same name in the repository."""
    uploaded = skills_named(session, role.organisation_id, role.kit.skills)
    found = [Found(skill.card, _tree_of(repository, skill)) for skill in uploaded]
    found += [each for each in skills_in(repository, base_tree) if each.card.name not in role.kit.skills]
    if not found:
        return None
    listing = "".join(f"040000 tree {each.tree}\t{each.card.name}\n" for each in found if each.tree)
    tree = repository.run("mktree", stdin=listing.encode()).decode().strip()
    return Skills(cards=tuple(each.card for each in found), tree=tree)


def _tree_of(repository: Repository, skill: Skill) -> str:
    with _writing:
        if (known := _trees.get(skill.digest)) and repository.present([known]):
            return known
        with TemporaryDirectory() as scratch:
            folder = Path(scratch, "files")
            for file in unzipped(skill.archive):
                (path := folder / file.path).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.content)
                path.chmod(0o755 if file.executable else 0o644)
            variables = {"GIT_WORK_TREE": str(folder), "GIT_INDEX_FILE": f"{scratch}/index"}
            repository.run("add", "--all", "--force", variables=variables)
            tree = _trees[skill.digest] = repository.run("write-tree", variables=variables).decode().strip()
        return tree
