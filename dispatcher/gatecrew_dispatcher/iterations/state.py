"""Which iteration is meant, and whether it can still change."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict, InvalidInput
from gatecrew_dispatcher.access import Scoped, find
from gatecrew_dispatcher.iterations.models import Iteration, IterationStatus
from gatecrew_dispatcher.projects.models import MemberRole, Project
from gatecrew_dispatcher.users.models import Caller

LIVE: tuple[IterationStatus, ...] = ("open", "paused")


def current_iteration(session: Session, project_id: str) -> Iteration:
    return session.scalars(
        select(Iteration).filter_by(project_id=project_id).order_by(Iteration.number.desc()).limit(1)
    ).one()


def live_iterations(session: Session, project_id: str) -> Sequence[Iteration]:
    return session.scalars(select(Iteration).filter_by(project_id=project_id).where(Iteration.status.in_(LIVE))).all()


def chosen_iteration(
    session: Session, caller: Caller, project_id: str | None, iteration_id: str | None, need: MemberRole = "viewer"
) -> Iteration:
    if iteration_id:
        return find(session, caller, Iteration, iteration_id, need)
    if not project_id:
        raise InvalidInput("No project was named.", "Give `project_id` or `iteration_id`.", field="project_id")
    return current_iteration(session, find(session, caller, Project, project_id, need).id)


def find_to_change(session: Session, caller: Caller, table: type[Scoped], row_id: str, need: MemberRole) -> Scoped:
    row = find(session, caller, table, row_id, need)
    require_active(session.get_one(Project, row.project_id))
    return row


def project_taking_work(session: Session, caller: Caller, project_id: str) -> Project:
    project = find(session, caller, Project, project_id, "reviewer")
    require_open_to_work(project)
    return project


def require_open_to_work(project: Project) -> None:
    require_active(project)
    require_real(project)


def require_active(project: Project) -> None:
    if project.archived:
        raise Conflict("The project is archived.", "Restore it first.", code="archived")


def is_changeable(iteration: Iteration) -> bool:
    return iteration.status in LIVE and not iteration.project.archived


def require_live(iteration: Iteration, *, running: bool = False) -> None:
    require_active(iteration.project)
    if iteration.status not in LIVE:
        raise Conflict(f"The iteration is {iteration.status}.", "Start a new iteration.", code="iteration_closed")
    if running and iteration.status == "paused":
        raise Conflict("The iteration is paused.", "Resume it first.", code="iteration_paused")


def require_real(project: Project) -> None:
    if project.demo:
        remedy = "Approve to go on, or set up a model and start a project of your own."
        raise Conflict("The demo replays a recording, which cannot answer anything new.", remedy, code="demo")
