"""The default team."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew.errors import InvalidInput
from gatecrew_dispatcher.roles.models import CHALLENGER, LEADER, Role
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.users.models import Organisation

_TEAM = {
    LEADER: "Stage documents, plans and reviews",
    CHALLENGER: "Criticises the leader's documents before a person reads them",
    "backend": "Logic, data, APIs, commands and libraries",
    "frontend": "Pages, components and styles",
    "tester": "Tests only; never changes the product's code",
    "devops": "Builds, packaging, CI and deployment files",
}
_LEADER = select(Role).filter_by(organisation_id=bindparam("organisation_id"), name=LEADER)


def create_default_organisation(tx: Transaction) -> None:
    """An earlier version's team gets the roles that it lacks."""
    organisation = tx.session.scalar(select(Organisation)) or tx.add(Organisation(name="default"))
    present = roles_of(tx.session, organisation.id)
    for name, purpose in _TEAM.items():
        if name not in present:
            tx.add(Role(organisation_id=organisation.id, name=name, purpose=purpose))


def roles_of(session: Session, organisation_id: str) -> dict[str, Role]:
    return {
        role.name: role
        for role in session.scalars(select(Role).filter_by(organisation_id=organisation_id).order_by(Role.id))
    }


def leader_of(session: Session, organisation_id: str) -> Role:
    return session.scalars(_LEADER, {"organisation_id": organisation_id}).one()


def task_roles(session: Session, organisation_id: str) -> dict[str, Role]:
    return {name: role for name, role in roles_of(session, organisation_id).items() if role.takes_tasks}


def role_named(roles: dict[str, Role], name: str) -> Role:
    if name not in roles:
        raise InvalidInput(f"There is no role {name!r} for this.", f"Use one of {', '.join(roles)}.", field="role")
    return roles[name]
