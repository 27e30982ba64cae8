"""The checks of a branch's tip. While they are red no agent could pass them, so none is asked to, or blamed."""

from sqlalchemy.orm import Session

from gatecrew.git.repository import EMPTY_TREE
from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.checks.service import ensure_run, known_run
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages.models import Stage


def is_exempt(iteration: Iteration) -> bool:
    return iteration.tip_tree == EMPTY_TREE or not iteration.project.environment.checks


def tip_run(session: Session, iteration: Iteration) -> CheckRun | None:
    environment = iteration.project.environment.without_run()
    return known_run(session, iteration, environment, tree=iteration.tip_tree, occasion=_occasion(iteration))


def tip_is_green(session: Session, iteration: Iteration) -> bool:
    return is_exempt(iteration) or bool((run := tip_run(session, iteration)) and run.status == "passed")


def ensure_tip_run(tx: Transaction, stage: Stage, *, with_start: bool = False) -> CheckRun:
    """`with_start` also has the run command proven."""
    iteration = stage.iteration
    environment = iteration.project.environment if with_start else iteration.project.environment.without_run()
    return ensure_run(
        tx,
        iteration,
        environment,
        owner=stage,
        commit=iteration.tip,
        tree=iteration.tip_tree,
        occasion=_occasion(iteration),
    )


def _occasion(iteration: Iteration) -> str:
    return f"{iteration.id}/{iteration.round}"
