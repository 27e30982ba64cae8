"""New versions of a stage's document."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew.errors import InvalidInput, TooLarge
from gatecrew_dispatcher.documents.models import Critique, Document
from gatecrew_dispatcher.documents.record import with_record
from gatecrew_dispatcher.iterations.state import require_live
from gatecrew_dispatcher.pulls.state import keep_pull_current
from gatecrew_dispatcher.requirements.service import first_free_number, plannable
from gatecrew_dispatcher.roles.service import task_roles
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages import rules
from gatecrew_dispatcher.stages.models import CODING, DELIVERY, PLAN, Stage
from gatecrew_dispatcher.stages.state import set_status
from gatecrew_dispatcher.tasks.graph import standing_tasks
from gatecrew_dispatcher.web.fields import MAX_DOCUMENT_CHARACTERS
from gatecrew_leader.findings import findings_in
from gatecrew_leader.phrases import language_of, phrases
from gatecrew_leader.plans import Plan, plan_in, problems_of, with_block

_APPROVED = (
    select(Stage.number, Document.markdown)
    .join(Document)
    .where(Stage.iteration_id == bindparam("iteration_id"), Stage.number <= bindparam("up_to"))
    .where(Stage.status == "approved", Document.version == Stage.version)
    .order_by(Stage.number)
)


def latest_document(session: Session, stage: Stage) -> Document | None:
    return session.scalar(select(Document).filter_by(stage_id=stage.id, version=stage.version))


def approved_documents(session: Session, iteration_id: str, *, up_to: int = DELIVERY) -> dict[int, str]:
    return dict(session.execute(_APPROVED, {"iteration_id": iteration_id, "up_to": up_to}).all())


def add_version(
    tx: Transaction,
    stage: Stage,
    markdown: str,
    *,
    author: str,
    author_id: str | None = None,
    check_run_id: str | None = None,
    critique: Critique | None = None,
) -> Document:
    """The leader's drafts and a person's edits alike."""
    iteration = stage.iteration
    language = language_of(iteration.brief)
    first = first_free_number(tx.session, iteration)
    findings = findings_in(markdown, stage=stage.number, language=language, first_requirement=first)
    if stage.number == PLAN and not (
        valid_plan(tx.session, stage, markdown).check_command or iteration.project.environment.checks
    ):
        findings.append(phrases(language)["no_check"])
    stage.version += 1
    document = Document(
        project_id=stage.project_id,
        stage_id=stage.id,
        version=stage.version,
        markdown=with_record(tx.session, stage, markdown, check_run_id) if check_run_id else markdown,
        findings=tuple(findings),
        critique=critique,
        author_id=author_id,
        author=author,
        commit=iteration.tip if stage.number >= CODING else None,
        check_run_id=check_run_id,
    )
    tx.emit("document.created", stage, number=stage.number, version=stage.version, author=author)
    set_status(tx, stage, "in_review")
    if stage.number >= CODING:
        keep_pull_current(tx, iteration)
    return tx.add(document)


def edit_document(
    tx: Transaction, stage: Stage, *, base_version: int, markdown: str | None, plan_block: str | None
) -> Document:
    require_live(stage.iteration)
    rules.require("edit", stage.number, stage.status)
    rules.require_latest(base_version, stage.version, "base_version")
    if plan_block and stage.number != PLAN:
        raise InvalidInput("Only stage 4 has a plan.", "Send `markdown` alone.", field="plan")
    base = latest_document(tx.session, stage)
    if plan_block:
        markdown = with_block(markdown or (base.markdown if base else f"# {stage.name}"), plan_block)
        if len(markdown) > MAX_DOCUMENT_CHARACTERS:
            message = f"With this plan the document has over {MAX_DOCUMENT_CHARACTERS:,} characters."
            raise TooLarge(message, "Shorten the tasks' descriptions.", field="plan")
    if not markdown:
        raise InvalidInput("There is no text.", "Send `markdown`.", field="markdown")
    return add_version(
        tx,
        stage,
        markdown,
        author=tx.caller.username,
        author_id=tx.caller.id,
        check_run_id=base.check_run_id if base else None,
        critique=base.critique if base else None,
    )


def valid_plan(session: Session, stage: Stage, markdown: str) -> Plan:
    require_valid(session, stage, plan := plan_in(markdown))
    return plan


def require_valid(session: Session, stage: Stage, plan: Plan) -> None:
    requirements = [requirement.key for requirement in plannable(session, stage.iteration_id)]
    existing = [task.key for task in standing_tasks(session, stage.iteration_id)]
    roles = task_roles(session, stage.iteration.project.organisation_id)
    problems = problems_of(plan, roles=roles, requirements=requirements, existing=existing)
    if plan.setup_command and not plan.check_command:
        problems.append("`setup_command` needs a `check_command` beside it.")
    if problems:
        raise InvalidInput(" ".join(problems), "Correct the plan and save again.", code="invalid_plan", field="plan")
