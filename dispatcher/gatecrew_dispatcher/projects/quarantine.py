"""Excusing named tests that fail on code which no agent has touched."""

from sqlalchemy import select

from gatecrew.errors import InvalidInput
from gatecrew_dispatcher.checks.models import IMPORTED, CheckRun
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.projects.schemas import Quarantine
from gatecrew_dispatcher.projects.service import change_environment
from gatecrew_dispatcher.runtime import Transaction

_RUNS_SEARCHED = 20


def quarantine(tx: Transaction, project: Project, order: Quarantine) -> None:
    held, wanted = set(project.environment.quarantined), set(order.tests)
    runs = select(CheckRun.report).filter_by(project_id=project.id, status="failed").order_by(CheckRun.id.desc())
    failed = [
        (test.name, result)
        for report in tx.session.scalars(runs.where(CheckRun.key != IMPORTED).limit(_RUNS_SEARCHED))
        for result in (report.results if report else ())
        for test in result.tests
        if test.status == "failed"
    ]
    failures = {name: result.command for name, result in failed}
    excusable = {name for name, result in failed if result.excusable}
    for name in sorted(wanted - held):
        if name not in failures:
            remedy = "Use the name exactly as the report of the checks has it."
            raise InvalidInput(f"No test named {name} has failed lately.", remedy, field="tests")
        if name not in excusable:
            raise InvalidInput(
                f"`{failures[name]}` is not one plain call of a test runner, so the rest of it would go unchecked.",
                "Make each step a check of its own, without fail-fast options, or order a repair.",
                field="tests",
            )
    if wanted - held and not order.reason:
        raise InvalidInput("A quarantine goes on record with its reason.", "Give one.", field="reason")
    tx.emit(
        "project.quarantine_changed",
        project,
        added=sorted(wanted - held),
        lifted=sorted(held - wanted),
        reason=order.reason,
    )
    change_environment(tx, project, project.environment.model_copy(update={"quarantined": tuple(sorted(wanted))}))
