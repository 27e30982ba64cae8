"""Who does a job: its role, and the models that it may ask."""

from gatecrew.jobs.assignment import Staffed
from gatecrew_dispatcher.jobs.models import Attempt
from gatecrew_dispatcher.providers.choice import chosen_model, line_up, model_for
from gatecrew_dispatcher.roles.models import CHALLENGER, Role
from gatecrew_dispatcher.roles.service import leader_of, roles_of
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Task


def staff(tx: Transaction, attempt: Attempt, task: Task | None, role: Role | None) -> tuple[str, tuple[Staffed, ...]]:
    """The role's own instructions, and the models that may do the job."""
    job = attempt.job
    if job.kind == "check" or (task and task.hand_in):
        return "", ()
    project = job.iteration.project
    role = role or leader_of(tx.session, project.organisation_id)
    choice = None
    if job.kind == "challenge":
        leader, role = role, roles_of(tx.session, project.organisation_id)[CHALLENGER]
        choice = chosen_model(tx.runtime, tx.session, role, project) or model_for(
            tx.runtime, tx.session, project, leader
        )
    choice = choice or model_for(tx.runtime, tx.session, project, role)
    escalated = task.escalated if task else job.inputs.escalated
    models, attempt.can_escalate = line_up(tx.runtime, tx.session, choice, escalated=escalated)
    attempt.model, attempt.model_id = models[0].endpoint.model, models[0].model_id
    attempt.payer_id, attempt.organisation_id = choice.owner_id, project.organisation_id
    attempt.role_id = role.id
    return role.prompt, models
