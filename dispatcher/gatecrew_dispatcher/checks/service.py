"""A tree that has passed is never checked again."""

import hashlib

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.jobs.outcomes import CheckReport
from gatecrew.jobs.work import Environment
from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.database.base import Row
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import JobInputs
from gatecrew_dispatcher.jobs.queue import enqueue
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.runtime import Transaction


def key_of(tree: str, environment: Environment) -> str:
    return hashlib.sha256(f"{tree} {environment.model_dump_json(exclude_defaults=True)}".encode()).hexdigest()


def known_run(session: Session, project: Project, *, tree: str, occasion: str) -> CheckRun | None:
    """A pass of this tree under the project's present checks, or else this occasion's own run."""
    runs = session.scalars(
        select(CheckRun).filter_by(project_id=project.id, key=key_of(tree, project.environment))
    ).all()
    passes = [run for run in runs if run.status == "passed"]
    return next(iter(passes or [run for run in runs if run.occasion == occasion]), None)


def ensure_run(tx: Transaction, iteration: Iteration, *, owner: Row, commit: str, tree: str, occasion: str) -> CheckRun:
    project = iteration.project
    if run := known_run(tx.session, project, tree=tree, occasion=occasion):
        return run
    key = key_of(tree, project.environment)
    run = tx.add(CheckRun(project_id=project.id, key=key, occasion=occasion, commit=commit, tree=tree))
    enqueue(tx, "check", run, iteration, owner=owner, inputs=JobInputs(environment=project.environment))
    return run


def record_report(run: CheckRun, report: CheckReport) -> None:
    run.report, run.status = report, "passed" if report.passed else "failed"
