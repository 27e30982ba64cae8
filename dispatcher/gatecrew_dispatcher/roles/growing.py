"""Adding several roles at once: from a template, as a copy, or as a role's sub-team."""

from gatecrew.errors import Conflict
from gatecrew_dispatcher.providers.choice import assign_to_new_role, organisations_models
from gatecrew_dispatcher.roles.chart import Chart
from gatecrew_dispatcher.roles.models import READERS, Role
from gatecrew_dispatcher.roles.records import plant, records_of, shift
from gatecrew_dispatcher.roles.schemas import FromTemplate, Placed
from gatecrew_dispatcher.roles.templates import template_named
from gatecrew_dispatcher.runtime import Transaction


def add_from_template(tx: Transaction, chart: Chart, wanted: FromTemplate) -> list[Role]:
    lead = chart.role(wanted.parent_id or chart.leader.id)
    added = list(plant(tx, chart, template_named(wanted.template), lead).values())
    shift(added, wanted.x, wanted.y)
    return announced(tx, added)


def duplicate(tx: Transaction, chart: Chart, role: Role, place: Placed) -> list[Role]:
    """With its sub-team, and the models that the organisation has given them."""
    if role.name in READERS:
        raise Conflict(f"A team has one {role.name}.", "Duplicate another role.", code="built_in")
    lead = chart.role(place.parent_id) if place.parent_id else chart.above(role)[0]
    team = chart.team_of(role)
    copies = plant(tx, chart, records_of(team), lead)
    shift(added := list(copies.values()), place.x, place.y)
    for name, model in organisations_models(tx.session, team).items():
        assign_to_new_role(tx.session, copies[name], model.id)
    return announced(tx, added)


def expand(tx: Transaction, chart: Chart, role: Role, template: str | None) -> list[Role]:
    if not (template or chart.children(role)):
        raise Conflict(f"{role.name} has no sub-team to bring back.", "Choose a template.", field="template")
    role.collapsed = False
    tx.emit("role.changed", name=role.name, fields=["collapsed"])
    if not template:
        return []
    first, *members = template_named(template)
    return announced(tx, list(plant(tx, chart, members or [first], role).values()))


def announced(tx: Transaction, added: list[Role]) -> list[Role]:
    tx.emit("role.added", name=added[0].name, roles=len(added))
    return added
