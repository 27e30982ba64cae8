"""Draft, challenge, one revision, and a last look at what still stands. No fault on the way holds the draft up."""

from gatecrew.errors import InvalidInput
from gatecrew_dispatcher.documents.models import Critique
from gatecrew_dispatcher.documents.service import add_version, valid_plan
from gatecrew_dispatcher.jobs.models import Challenged, Job, JobInputs, JobKind
from gatecrew_dispatcher.jobs.queue import enqueue
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages.models import PLAN, Stage
from gatecrew_dispatcher.stages.state import set_status

_READING, _REVISING = "The challenger is reading the draft.", "The leader is answering the challenger's objections."


def drafted(tx: Transaction, job: Job, markdown: str, author: str) -> None:
    stage, project, earlier = tx.session.get_one(Stage, job.subject), job.iteration.project, job.inputs.challenged
    if earlier or (project.challenger and not project.demo):
        if stage.number == PLAN:  # A draft is what every fault falls back on, so it has to be fit to show.
            valid_plan(tx.session, stage, markdown)
        objections = earlier.objections if earlier else ()
        _pass_on(tx, job, "challenge", Challenged(markdown=markdown, author=author, objections=objections), _READING)
    else:
        add_version(tx, stage, markdown, author=author, check_run_id=job.inputs.check_run_id)


def challenged(tx: Transaction, job: Job, objections: tuple[str, ...], model: str) -> None:
    draft = job.inputs.challenged
    assert draft
    if objections and not draft.objections:
        kind: JobKind = "plan" if tx.session.get_one(Stage, job.subject).number == PLAN else "document"
        _pass_on(tx, job, kind, draft.model_copy(update={"objections": objections}), _REVISING)
    else:
        _offer(tx, job, Critique(model=model, raised=draft.objections, disputed=objections))


def offer_despite(tx: Transaction, job: Job, error: str) -> None:
    """Objections that nobody has seen answered stay disputed."""
    draft = job.inputs.challenged
    assert draft
    _offer(tx, job, Critique(raised=draft.objections, disputed=draft.objections, error=error))


def _pass_on(tx: Transaction, job: Job, kind: JobKind, draft: Challenged, note: str) -> None:
    stage = tx.session.get_one(Stage, job.subject)
    stage.note = note
    tx.emit("stage.challenged", stage, number=stage.number, objections=len(draft.objections), next=kind)
    enqueue(tx, kind, stage, job.iteration, inputs=JobInputs(check_run_id=job.inputs.check_run_id, challenged=draft))


def _offer(tx: Transaction, job: Job, critique: Critique) -> None:
    draft, stage = job.inputs.challenged, tx.session.get_one(Stage, job.subject)
    assert draft
    try:
        add_version(
            tx, stage, draft.markdown, author=draft.author, check_run_id=job.inputs.check_run_id, critique=critique
        )
    except InvalidInput as error:  # Such as a plan's role that was deleted meanwhile. Nothing is left to fall back on.
        set_status(tx, stage, "failed", error=error.message)
