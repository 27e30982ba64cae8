"""What a role may be given to work with."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy.orm import Session

from gatecrew.errors import InvalidInput
from gatecrew.plugins.loading import require_installed
from gatecrew.plugins.names import plugins_among
from gatecrew_dispatcher.access import require_operator
from gatecrew_dispatcher.roles.chart import Chart
from gatecrew_dispatcher.roles.models import READERS, Kit, Role
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.skills.service import require_uploaded
from gatecrew_dispatcher.tool_servers.grants import require_served
from gatecrew_dispatcher.users.models import Caller

GRANTS = ("tools", "engine", "plugin", "adviser")
"""These run code or send a project's text elsewhere."""


def equip(tx: Transaction, chart: Chart, role: Role, parts: Mapping[str, Any]) -> None:
    distinct = {
        name: tuple(dict.fromkeys(value)) if isinstance(value, list) else value for name, value in parts.items()
    }
    kit = Kit.model_validate(dict(role.kit) | distinct)
    changed = [name for name, value in kit if value != getattr(role.kit, name)]
    for name in changed:
        if getattr(kit, name):
            _require_fit(tx, chart, role, kit, name)
    role.kit = kit
    if "adviser" in changed:
        role.sealed_adviser_token, role.adviser_trusted = None, False
    if granted := [name for name in changed if name in GRANTS]:
        tx.emit("role.granted", name=role.name, fields=granted, tools=list(kit.tools))


def require_right_to_grant(caller: Caller, tools: Iterable[str]) -> None:
    if plugins_among(tools):
        require_operator(caller)


def require_available(session: Session, role: Role, tools: Sequence[str]) -> None:
    for name in set(plugins_among(tools)) - set(plugins_among(role.kit.tools)):
        require_installed("tool", name, "tools")
    require_served(session, role, tools)


def _require_fit(tx: Transaction, chart: Chart, role: Role, kit: Kit, part: str) -> None:
    if role.name in READERS:
        raise InvalidInput(
            f"The {role.name} only reads and writes documents.", "Choose a role that does tasks.", field=part
        )
    match part:
        case "trade" if role.built_in and kit.trade != role.name:
            raise InvalidInput(f"The {role.name} keeps its trade.", "Duplicate it, and change the copy.", field=part)
        case "adviser" if role.built_in or chart.children(role):
            raise InvalidInput(f"{role.name} has work of its own.", "Add a new role for the adviser.", field=part)
        case "skills":
            require_uploaded(tx.session, role.organisation_id, kit.skills)
        case "plugin":
            require_operator(tx.caller)  # A plug-in's code runs outside the sandbox.
            require_installed("role", kit.plugin, part)
        case "tools":
            require_right_to_grant(tx.caller, set(kit.tools) - set(role.kit.tools))
            require_available(tx.session, role, kit.tools)
        case "fallback_id":
            fallback = chart.role(kit.fallback_id)
            if not fallback.can_stand_in_for(role):
                raise InvalidInput(
                    f"{fallback.name} cannot stand in for it.", "Choose a sibling that does tasks.", field=part
                )
