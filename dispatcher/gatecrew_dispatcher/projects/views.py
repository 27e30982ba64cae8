"""Projects as the API shows them, in a fixed number of queries."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session, aliased

from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.projects.models import Member, Project
from gatecrew_dispatcher.projects.schemas import ProjectView
from gatecrew_dispatcher.stages.models import DELIVERY, Stage
from gatecrew_dispatcher.stages.rules import PASSED
from gatecrew_dispatcher.users.models import Caller


def project_views(session: Session, caller: Caller, projects: Sequence[Project]) -> list[ProjectView]:
    other = aliased(Iteration)
    newest = select(func.max(other.number)).where(other.project_id == Iteration.project_id).scalar_subquery()
    query = (
        select(Iteration, Member.role, Stage.number, Stage.status)
        .join(Member, (Member.project_id == Iteration.project_id) & (Member.user_id == caller.id))
        .join(Stage, Stage.iteration_id == Iteration.id)
        .where(Iteration.project_id.in_([project.id for project in projects]), Iteration.number == newest)
        .where(Stage.status != "locked", Stage.status.not_in(PASSED) | (Stage.number == DELIVERY))
    )
    current = {row[0].project_id: row for row in session.execute(query)}

    def view(project: Project) -> ProjectView:
        iteration, role, stage, stage_status = current[project.id]
        return ProjectView(
            id=project.id,
            name=project.name,
            role=role,
            archived=project.archived,
            max_tier=project.max_tier,
            challenger=project.challenger,
            reflects=project.reflects,
            demo=project.demo,
            source=project.source,
            default_branch=project.default_branch,
            has_credentials=project.sealed_credentials is not None,
            head=project.head,
            **dict(project.environment),
            branch=iteration.branch,
            iteration_id=iteration.id,
            iteration_number=iteration.number,
            iteration_status=iteration.status,
            stage=stage,
            stage_status=stage_status,
            created_at=project.created_at,
        )

    return [view(project) for project in projects]
