"""What passing the last gate decides."""

from sqlalchemy import select

from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.state import LIVE
from gatecrew_dispatcher.landing.branch import begin_generation
from gatecrew_dispatcher.releases.models import Release
from gatecrew_dispatcher.runtime import Transaction


def deliver(tx: Transaction, iteration: Iteration) -> Release:
    project = iteration.project
    assert iteration.base == project.head, "every live iteration is rebased when the default branch moves"
    iteration.status = "delivered"
    project.head, project.head_tree = iteration.tip, iteration.tip_tree
    tx.emit("iteration.delivered", iteration, number=iteration.number, tag=iteration.tag, commit=iteration.tip)
    others = select(Iteration).where(Iteration.project_id == project.id, Iteration.status.in_(LIVE))
    for other in tx.session.scalars(others).all():
        if other.base != project.head:
            begin_generation(tx, other)
    return tx.add(Release(project_id=project.id, iteration_id=iteration.id, tag=iteration.tag, commit=iteration.tip))
