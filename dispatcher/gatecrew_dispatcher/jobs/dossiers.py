"""What a job is told about its iteration."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.jobs import work
from gatecrew_dispatcher.documents.service import approved_documents
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.releases.models import Release
from gatecrew_dispatcher.repositories.overview import changes_since, house_rules_of, overview_of
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.skills.in_repository import lines_on_skills
from gatecrew_dispatcher.stages.models import ARCHITECTURE, CODING, PROTOTYPE, REQUIREMENTS, Stage
from gatecrew_dispatcher.uploads.images import images_of
from gatecrew_dispatcher.uploads.models import Upload
from gatecrew_dispatcher.workers.presence import common_programs


def dossier_of(
    runtime: Runtime, session: Session, iteration: Iteration, tree: str, *, up_to: int, with_map: bool = True
) -> work.Dossier:
    repository = runtime.repository(iteration.project_id)
    return work.Dossier(
        project=iteration.project.name,
        brief=iteration.brief,
        documents=approved_documents(session, iteration.id, up_to=up_to),
        house_rules=house_rules_of(repository, tree),
        # The base's map is the same for the whole iteration, so it is made once and providers can cache it.
        files=overview_of(repository, iteration.base, iteration.brief) if with_map else "",
        changed=changes_since(repository, iteration.base, tree),
    )


def leaders_dossier(runtime: Runtime, session: Session, stage: Stage) -> work.Dossier:
    iteration = stage.iteration
    # A report sets the record against what was promised and designed; the prototype and the code would only add cost.
    if stage.number >= CODING:
        dossier = dossier_of(runtime, session, iteration, iteration.tip_tree, up_to=ARCHITECTURE, with_map=False)
        documents = {number: markdown for number, markdown in dossier.documents.items() if number != PROTOTYPE}
        return dossier.model_copy(update={"documents": documents})
    uploads = session.scalars(select(Upload).filter_by(iteration_id=iteration.id).order_by(Upload.id))
    delivered = select(Release.iteration_id).filter_by(project_id=iteration.project_id).order_by(Release.id)
    earlier: dict[int, str] = {}
    for iteration_id in session.scalars(delivered).all()[-3:]:
        for number, markdown in approved_documents(session, iteration_id, up_to=ARCHITECTURE).items():
            if number in (REQUIREMENTS, ARCHITECTURE):
                earlier[number] = f"{earlier.get(number, '')}\n\n{markdown}".strip()
    attachments = tuple(work.Attachment(name=upload.name, text=upload.in_prompt) for upload in uploads)
    dossier = dossier_of(runtime, session, iteration, iteration.tip_tree, up_to=stage.number)
    return dossier.model_copy(
        update={
            "attachments": attachments,
            "images": images_of(session, iteration.id),
            "earlier_documents": earlier,
            "skills": lines_on_skills(runtime.repository(iteration.project_id), iteration.tip_tree),
            "programs": common_programs(session, iteration.project.organisation_id),
            "tree": iteration.tip_tree if dossier.files or dossier.changed else "",
        }
    )
