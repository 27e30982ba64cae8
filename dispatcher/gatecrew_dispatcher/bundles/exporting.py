"""Writing a team out, without a secret."""

import re

from sqlalchemy.orm import Session

from gatecrew.errors import Conflict
from gatecrew.git.screening import secret_in
from gatecrew.isolation import WORKSPACE
from gatecrew_dispatcher.bundles.format import Bundle
from gatecrew_dispatcher.providers.choice import organisations_models
from gatecrew_dispatcher.roles.chart import Chart
from gatecrew_dispatcher.roles.equipping import GRANTS
from gatecrew_dispatcher.roles.models import LEADER, Kit, Role
from gatecrew_dispatcher.roles.records import records_of

_CREDENTIAL = re.compile(
    r"""(key|token|secret|password)(=|(?<=-api-key)\s|:\s)\s*["']?[^\s$"'{]|://[^/\s]+:[^/\s]+@""", re.I
)


def bundle_of(session: Session, chart: Chart, lead: Role) -> Bundle:
    team = chart.team_of(lead)
    models = {name: model.name for name, model in organisations_models(session, team).items()}
    # Every installation has these already.
    team = [role for role in team if role is lead or role.name in models or not _is_as_shipped(chart, role)]
    records = [record.model_dump(exclude_none=True) for record in records_of(team)]
    for record in records:
        for name, value in record.items():
            if isinstance(value, str) and (kind := _secret_in(name, value)):
                raise Conflict(
                    f"The {name} of {record['name']} seems to hold {kind}, and a bundle carries no secret.",
                    "Take it out, and export again.",
                    code="holds_secret",
                )
    return Bundle(name="team" if lead.name == LEADER else lead.name, roles=records, models=models)


def _is_as_shipped(chart: Chart, role: Role) -> bool:
    changed = role.instructions or role.kit != Kit() or role.tier != WORKSPACE or chart.children(role)
    return role.built_in and role.parent_id == chart.leader.id and not changed


def _secret_in(field: str, value: str) -> str | None:
    """A command or an address can hold a credential of any shape, where a prompt may well speak of one."""
    if field in GRANTS and _CREDENTIAL.search(value):
        return "a credential"
    return next(filter(None, map(secret_in, value.splitlines())), None)
