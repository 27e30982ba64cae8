"""The role that does a job, with the powers that it has in that job."""

from sqlalchemy import inspect
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict
from gatecrew.isolation import READ_ONLY
from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.tasks.models import Task


def assigned_role(session: Session, job: Job) -> Role:
    role = session.get_one(Task, job.subject).role if job.kind == "task" else session.get_one(Call, job.subject).role
    assert role
    return role


def acting_role(session: Session, job: Job) -> Role:
    """For a task's job or a call's. Where the powers are not the role's own, it is a copy that no session holds."""
    task = session.get_one(Task, job.task_id)
    if job.kind == "task":
        return _with_grants(task.role, task)
    call = session.get_one(Call, job.subject)
    assert call.role
    if call.role.deleted:
        raise Conflict(f"The role {call.role.name} was deleted.")
    if call.kind == "delegate":
        if not call.role.takes_tasks:
            raise Conflict(f"{call.role.name} has become an adviser, and takes no work.")
        return _with_grants(call.role, task)
    # Nobody knows which outside tools write, so a reader gets none by way of a colleague.
    kit = call.role.kit.model_copy(
        update={"engine": "", "tools": () if call.caller_reads_only else call.role.kit.tools}
    )
    return _copy(call.role, tier=READ_ONLY, kit=kit)


def _with_grants(role: Role, task: Task) -> Role:
    for powers in (grant.powers for grant in task.grants if grant.role_id == role.id):
        tools = tuple(dict.fromkeys(filter(None, [*role.kit.tools, powers.tool])))
        hosts, kit = tuple(dict.fromkeys([*role.hosts, *powers.hosts])), role.kit.model_copy(update={"tools": tools})
        role = _copy(role, tier=max(role.tier, powers.tier or 0), hosts=hosts, kit=kit)
    return role


def _copy(role: Role, **changes: object) -> Role:
    return Role(**{column.key: getattr(role, column.key) for column in inspect(Role).column_attrs} | changes)
