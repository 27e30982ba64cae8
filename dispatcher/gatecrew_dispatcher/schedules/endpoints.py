from fastapi import APIRouter
from sqlalchemy import select

from gatecrew_dispatcher.access import find
from gatecrew_dispatcher.iterations.state import find_to_change
from gatecrew_dispatcher.landing.branch import complete_move
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.schedules import service
from gatecrew_dispatcher.schedules.firing import fire
from gatecrew_dispatcher.schedules.models import Schedule
from gatecrew_dispatcher.schedules.schemas import NewSchedule, ScheduleChange, ScheduleView
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api/schedules", tags=["Schedules"])


@router.get("")
def list_schedules(project_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[ScheduleView]:
    """A project's schedules."""
    with runtime.read() as session:
        query = select(Schedule).filter_by(project_id=find(session, caller, Project, project_id).id)
        return window.page(session, query, Schedule.id, each(ScheduleView))


@router.post("", status_code=201)
def create_schedule(body: NewSchedule, caller: SignedIn, runtime: Running) -> ScheduleView:
    """Have a short-track iteration proposed or started at set times."""
    with runtime.write(caller) as tx:
        project = find(tx.session, caller, Project, body.project_id, "owner")
        return ScheduleView.model_validate(service.create_schedule(tx, project, body))


@router.patch("/{schedule_id}")
def change_schedule(schedule_id: str, body: ScheduleChange, caller: SignedIn, runtime: Running) -> ScheduleView:
    """Change a schedule, or turn it off or on. From now on it acts in your name."""
    with runtime.write(caller) as tx:
        service.change_schedule(
            tx, schedule := find_to_change(tx.session, caller, Schedule, schedule_id, "owner"), body
        )
        return ScheduleView.model_validate(schedule)


@router.post("/{schedule_id}/run")
def run_schedule(schedule_id: str, caller: SignedIn, runtime: Running) -> ScheduleView:
    """Take a turn now. The next one stays as it is."""
    with runtime.write(caller) as tx:
        opened = fire(tx, schedule := find_to_change(tx.session, caller, Schedule, schedule_id, "owner"))
    if opened:
        complete_move(runtime, opened)
    return ScheduleView.model_validate(schedule)


@router.delete("/{schedule_id}", status_code=204)
def delete_schedule(schedule_id: str, caller: SignedIn, runtime: Running) -> None:
    """What it has proposed or started stays."""
    with runtime.write(caller) as tx:
        schedule = find_to_change(tx.session, caller, Schedule, schedule_id, "owner")
        tx.emit("schedule.deleted", schedule, name=schedule.name)
        tx.session.delete(schedule)
