"""A project's life, from creation to deletion."""

import shutil

from sqlalchemy import delete, select

from gatecrew.errors import Conflict, InvalidInput
from gatecrew.jobs.work import Check, Environment
from gatecrew_dispatcher.database.base import new_id
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.service import open_iteration
from gatecrew_dispatcher.iterations.state import LIVE, require_active, require_real
from gatecrew_dispatcher.jobs.models import ACTIVE, Job
from gatecrew_dispatcher.landing.branch import complete_move
from gatecrew_dispatcher.projects.environment import FIRST_CHECK, set_environment
from gatecrew_dispatcher.projects.models import Member, Project
from gatecrew_dispatcher.projects.schemas import CheckSettings, NewProject, ProjectChange
from gatecrew_dispatcher.repositories.founding import found_repository
from gatecrew_dispatcher.repositories.sources import source_of
from gatecrew_dispatcher.runtime import Runtime, Transaction
from gatecrew_dispatcher.stages.progress import reopen, settle
from gatecrew_dispatcher.users.models import Caller


def create_project(runtime: Runtime, caller: Caller, new: NewProject, *, demo: bool = False) -> str:
    project_id, environment = new_id(), _environment(Environment(), new)
    source = source_of(new.repository, runtime.settings, trusted=caller.is_admin) if new.repository else None
    repository = runtime.repository(project_id)
    try:
        founded = found_repository(repository, source)
        with runtime.write(caller) as tx:
            project = Project(
                id=project_id,
                organisation_id=caller.organisation_id,
                creator_id=caller.id,
                name=new.name,
                source=source.shown if source else None,
                default_branch=founded.branch,
                head=founded.commit,
                head_tree=founded.tree,
                environment=environment,
                demo=demo,
            )
            tx.add(project)
            tx.add(Member(project_id=project_id, user_id=caller.id, role="owner"))
            tx.emit("project.created", project, name=project.name)
            iteration = open_iteration(tx, project, new.brief)
    except BaseException:
        shutil.rmtree(repository.path, ignore_errors=True)
        raise
    complete_move(runtime, iteration)
    return project_id


def change_project(tx: Transaction, project: Project, change: ProjectChange) -> None:
    if change.archived is False and project.archived:
        project.archived = False
        tx.emit("project.restored", project)
    if change.name and change.name != project.name:
        require_active(project)
        tx.emit("project.renamed", project, name=change.name, was=project.name)
        project.name = change.name
    if (environment := _environment(project.environment, change)) != project.environment:
        require_active(project)
        require_real(project)
        set_environment(tx, project, environment)
        live = select(Iteration).where(Iteration.project_id == project.id, Iteration.status.in_(LIVE))
        for iteration in tx.session.scalars(live).all():
            reopen(tx, iteration)
            settle(tx, iteration)
            tx.signal("landing", iteration.id)
    if change.archived and not project.archived:
        _require_idle(tx, project)
        project.archived = True
        tx.emit("project.archived", project)


def delete_project(tx: Transaction, project: Project, confirmation: str) -> None:
    if confirmation.strip() != project.name:
        raise InvalidInput("Deleting cannot be undone.", "Give the project's exact name as `confirm`.", field="confirm")
    _require_idle(tx, project)
    tx.session.execute(delete(Project).filter_by(id=project.id))
    # This event belongs to no project, so admins read it: it must not tell them the name.
    tx.emit("project.deleted", project_id=project.id)


def remove_files(runtime: Runtime, project_id: str) -> None:
    shutil.rmtree(runtime.repository(project_id).path, ignore_errors=True)


def _require_idle(tx: Transaction, project: Project) -> None:
    running = select(Job.id).join(Iteration).where(Job.project_id == project.id, Job.status.in_(ACTIVE))
    moving = select(Iteration.id).where(Iteration.project_id == project.id, Iteration.next_tip.is_not(None))
    if tx.session.scalar(running.where(Iteration.status == "open").limit(1)) or tx.session.scalar(moving.limit(1)):
        raise Conflict(
            "Work is running in this project.", "Pause or abandon its iterations first.", code="work_running"
        )


def _environment(current: Environment, settings: CheckSettings) -> Environment:
    shorthand = settings.check_command is not None or settings.setup_command is not None
    if settings.checks:
        if shorthand or len({check.name for check in settings.checks}) < len(settings.checks):
            remedy = "Give each check its own name, and leave `check_command` and `setup_command` out."
            raise InvalidInput("The checks are ambiguous.", remedy, field="checks")
        return current.model_copy(update={"checks": tuple(Check(**dict(check)) for check in settings.checks)})
    if not shorthand:
        return current
    if len(current.checks) > 1:
        raise InvalidInput("The project has several checks.", "Send `checks` with all of them.", field="check_command")
    given = {"command": settings.check_command, "setup_command": settings.setup_command}
    [old] = current.checks or [Check(name=FIRST_CHECK, command="")]
    check = old.model_copy(update={name: value for name, value in given.items() if value is not None})
    if check.command:
        return current.model_copy(update={"checks": (check,)})
    if current.checks or check.setup_command:
        raise InvalidInput("A check needs a command.", "Give `check_command`.", field="check_command")
    return current
