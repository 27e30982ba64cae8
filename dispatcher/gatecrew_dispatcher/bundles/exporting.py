"""Writing a team out, without a secret."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy.orm import Session

from gatecrew.errors import Conflict, TooLarge
from gatecrew.git.screening import ALLOWANCE, secret_in
from gatecrew.isolation import WORKSPACE
from gatecrew_dispatcher.bundles.format import MAX_BUNDLE_BYTES, Bundle
from gatecrew_dispatcher.bundles.skills import skill_record
from gatecrew_dispatcher.providers.choice import organisations_models
from gatecrew_dispatcher.roles.chart import Chart
from gatecrew_dispatcher.roles.equipping import GRANTS
from gatecrew_dispatcher.roles.models import LEADER, Kit, Role
from gatecrew_dispatcher.roles.records import records_of
from gatecrew_dispatcher.skills.folders import unzipped
from gatecrew_dispatcher.skills.models import Skill
from gatecrew_dispatcher.skills.service import skills_named

_CREDENTIAL = re.compile(
    r"""((key|token|secret|password)(=|:\s)|-(key|token|secret|password)\s(?!\s*-)|bearer\s)\s*["']?[^\s$"'{]"""
    r"|://[^/\s:]+:[^/\s]+@",
    re.I,
)


def bundle_of(session: Session, chart: Chart, lead: Role) -> Bundle:
    team = chart.team_of(lead)
    models = {name: model.name for name, model in organisations_models(session, team).items()}
    # Every installation has these already.
    team = [role for role in team if role is lead or role.name in models or not _is_as_shipped(chart, role)]
    records = [record.model_dump(exclude_none=True) for record in records_of(team)]
    for record in records:
        for name, value in record.items():
            if isinstance(value, str) and (kind := _secret_in(value, of_any_shape=name in GRANTS)):
                raise _holds_secret(f"The {name} of {record['name']}", kind)
    skills = skills_named(session, lead.organisation_id, {name for role in team for name in role.kit.skills})
    name = "team" if lead.name == LEADER else lead.name
    return Bundle(name=name, roles=records, models=models, skills=_carried(skills))


def require_importable(size: int) -> None:
    if size > MAX_BUNDLE_BYTES - 2**16:  # The rest is for the form that brings it back.
        raise TooLarge("The bundle would have over 32 MiB.", "Export its sub-teams one by one, or with fewer skills.")


def _carried(skills: Sequence[Skill]) -> dict[str, Any]:
    records, size = {}, 0
    for skill in skills:
        for file in (files := unzipped(skill.archive)):
            require_importable(size := size + len(file.content))
            for number, line in enumerate(file.content.decode(errors="replace").split("\n"), 1):
                if ALLOWANCE not in line and (kind := _secret_in(line, of_any_shape=_is_dotenv(file.path))):
                    raise _holds_secret(f"{file.path}:{number} of the skill {skill.name}", kind)
        records[skill.name] = skill_record(files)
    return records


def _is_dotenv(path: str) -> bool:
    return bool(re.search(r"(^|/)\.env(\.(?!example|sample|template)[^/]+)?$", path))


def _holds_secret(place: str, kind: str) -> Conflict:
    message = f"{place} seems to hold {kind}, and a bundle carries no secret."
    return Conflict(message, "Take it out, and export again.", code="holds_secret")


def _is_as_shipped(chart: Chart, role: Role) -> bool:
    changed = role.instructions or role.kit != Kit() or role.tier != WORKSPACE or chart.children(role)
    return role.built_in and role.parent_id == chart.leader.id and not changed


def _secret_in(value: str, *, of_any_shape: bool) -> str | None:
    """A command, an address or a .env file can hold a credential of any shape, where a prompt may well speak of one."""
    if of_any_shape and _CREDENTIAL.search(value):
        return "a credential"
    return next(filter(None, map(secret_in, value.splitlines())), None)
