"""Giving a role, or all roles, a model."""

from sqlalchemy import select

from gatecrew.errors import Conflict, InvalidInput, NotFound
from gatecrew_dispatcher.access import require_admin
from gatecrew_dispatcher.budgets.ledger import resume_waiting_jobs
from gatecrew_dispatcher.iterations.state import find_to_change
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.providers.choice import slot_of
from gatecrew_dispatcher.providers.models import ModelAssignment
from gatecrew_dispatcher.providers.schemas import NewAssignment, Scope
from gatecrew_dispatcher.providers.service import find_model
from gatecrew_dispatcher.roles.service import role_named, roles_of
from gatecrew_dispatcher.runtime import Transaction


def assign(tx: Transaction, new: NewAssignment) -> ModelAssignment:
    caller = tx.caller
    if (new.scope == "project") != bool(new.project_id):
        raise InvalidInput("`project_id` goes with the scope `project`.", "Give both or neither.", field="project_id")
    holder_id = _holder(tx, new.scope, new.project_id)
    model = find_model(tx.session, caller, new.model_id)
    if new.scope == "organisation" and not model.provider.shared:
        raise Conflict("Everyone's model needs a shared provider.", "Share it first.", field="model_id")
    role = role_named(roles_of(tx.session, caller.organisation_id), new.role) if new.role else None
    slot = slot_of(holder_id, role.id if role else None)
    assignment = tx.session.scalar(select(ModelAssignment).filter_by(slot=slot)) or ModelAssignment(
        slot=slot,
        organisation_id=caller.organisation_id,
        user_id=caller.id if new.scope == "user" else None,
        project_id=new.project_id,
        role=role,
    )
    assignment.model = model
    tx.add(assignment)
    tx.emit("model.assigned", assignment, model=model.name, role=new.role, scope=new.scope)
    resume_waiting_jobs(tx, everyones=new.scope == "organisation")
    return assignment


def unassign(tx: Transaction, assignment_id: str) -> None:
    assignment = tx.session.get(ModelAssignment, assignment_id)
    ours = assignment and assignment.organisation_id == tx.caller.organisation_id
    if not assignment or not ours or assignment.user_id not in (None, tx.caller.id):
        raise NotFound("There is no such assignment.", "List them.")
    _holder(tx, scope_of(assignment), assignment.project_id)
    tx.emit("model.unassigned", assignment, model=assignment.model.name)
    resume_waiting_jobs(tx, everyones=scope_of(assignment) == "organisation")
    tx.session.delete(assignment)


def scope_of(assignment: ModelAssignment) -> Scope:
    return "project" if assignment.project_id else "user" if assignment.user_id else "organisation"


def _holder(tx: Transaction, scope: Scope, project_id: str | None) -> str:
    """Whose assignment it is, once the caller is found entitled to change it."""
    if project_id:
        return find_to_change(tx.session, tx.caller, Project, project_id, "owner").id
    if scope == "organisation":
        require_admin(tx.caller)
        return tx.caller.organisation_id
    return tx.caller.id
