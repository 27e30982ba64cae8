"""A tree that has passed is never checked again."""

import hashlib

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew.check_reports import CheckReport
from gatecrew.environment import Environment
from gatecrew_dispatcher.checks.models import IMPORTED, CheckRun
from gatecrew_dispatcher.database.base import Row, new_id
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import JobInputs
from gatecrew_dispatcher.jobs.queue import enqueue
from gatecrew_dispatcher.runtime import Transaction

_PASSED = CheckRun.status == "passed"
_KNOWN = (
    select(CheckRun)
    .filter_by(project_id=bindparam("project_id"), key=bindparam("key"))
    .where(_PASSED | (CheckRun.occasion == bindparam("occasion")))
    .order_by(_PASSED.desc(), CheckRun.id)
    .limit(1)
)


def key_of(tree: str, environment: Environment) -> str:
    return hashlib.sha256(f"{tree} {environment.model_dump_json(exclude_defaults=True)}".encode()).hexdigest()


def known_run(
    session: Session, iteration: Iteration, environment: Environment, *, tree: str, occasion: str
) -> CheckRun | None:
    """A pass of this tree in this environment, or else this occasion's own run."""
    which = {"project_id": iteration.project_id, "key": key_of(tree, environment), "occasion": occasion}
    return session.scalar(_KNOWN, which)


def ensure_run(
    tx: Transaction,
    iteration: Iteration,
    environment: Environment,
    *,
    owner: Row,
    commit: str,
    tree: str,
    occasion: str,
) -> CheckRun:
    if run := known_run(tx.session, iteration, environment, tree=tree, occasion=occasion):
        return run
    key = key_of(tree, environment)
    place = {"project_id": iteration.project_id, "commit": commit, "tree": tree}
    tx.store(run := CheckRun(id=new_id(), key=key, occasion=occasion, status="pending", **place))
    enqueue(tx, "check", run, iteration, owner=owner, inputs=JobInputs(environment=environment))
    return run


def record_report(run: CheckRun, report: CheckReport) -> None:
    run.report, run.status = report, "passed" if report.passed else "failed"


def latest_run(session: Session, iteration: Iteration, tree: str) -> CheckRun | None:
    """Of those that have a report."""
    runs = select(CheckRun).filter_by(project_id=iteration.project_id, tree=tree).where(CheckRun.key != IMPORTED)
    return session.scalar(runs.where(CheckRun.report.is_not(None)).order_by(CheckRun.id.desc()).limit(1))


def latest_report(session: Session, iteration: Iteration, tree: str) -> CheckReport | None:
    run = latest_run(session, iteration, tree)
    return run.report if run else None
