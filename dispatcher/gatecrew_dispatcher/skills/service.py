"""An organisation's uploaded skills."""

from collections.abc import Collection, Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict, InvalidInput, NotFound
from gatecrew_dispatcher.roles.chart import Chart
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.skills.folders import Folder
from gatecrew_dispatcher.skills.models import Skill
from gatecrew_dispatcher.users.models import Caller

MAX_SKILLS = 500


def find_skill(session: Session, caller: Caller, skill_id: str) -> Skill:
    if not (skill := session.scalar(select(Skill).filter_by(id=skill_id, organisation_id=caller.organisation_id))):
        raise NotFound("There is no such skill.", "List the skills.")
    return skill


def skills_named(session: Session, organisation_id: str, names: Collection[str]) -> Sequence[Skill]:
    query = select(Skill).filter_by(organisation_id=organisation_id).where(Skill.name.in_(names))
    return session.scalars(query.order_by(Skill.name)).all() if names else ()


def require_uploaded(session: Session, organisation_id: str, names: Collection[str]) -> None:
    if unknown := set(names) - {skill.name for skill in skills_named(session, organisation_id, names)}:
        remedy = "Upload it first. A repository's own skills serve every role already."
        raise InvalidInput(f"There is no uploaded skill {min(unknown)!r}.", remedy, field="skills")


def save_skill(tx: Transaction, folder: Folder, *, replace: bool = False) -> Skill:
    organisation_id, name = tx.caller.organisation_id, folder.card.name
    skill = next(iter(skills_named(tx.session, organisation_id, [name])), None)
    if skill and skill.digest == folder.digest:
        return skill
    if skill and not replace:
        remedy = "Replace it, or change the name in SKILL.md."
        raise Conflict(f"There is already another skill {name}.", remedy, code="name_taken", field="file")
    held = select(func.count(Skill.id)).filter_by(organisation_id=organisation_id)
    if not skill and tx.session.scalars(held).one() >= MAX_SKILLS:
        raise Conflict(f"An organisation has {MAX_SKILLS} skills at most.", "Delete some.", code="too_many_skills")
    tx.emit("skill.replaced" if skill else "skill.added", name=name, digest=folder.digest[:16])
    skill = skill or Skill(organisation_id=organisation_id, name=name)
    skill.card, skill.digest, skill.archive = folder.card, folder.digest, folder.archive
    return tx.add(skill)


def remove_skill(tx: Transaction, chart: Chart, skill: Skill) -> None:
    holders = [role for role in chart.roles.values() if skill.name in role.kit.skills]
    for role in holders:
        role.kit = role.kit.model_copy(update={"skills": tuple(each for each in role.kit.skills if each != skill.name)})
        tx.emit("role.changed", name=role.name, fields=["skills"])
    tx.session.delete(skill)
    tx.emit("skill.deleted", name=skill.name)
