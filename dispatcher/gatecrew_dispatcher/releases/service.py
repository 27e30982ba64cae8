"""What passing the last gate decides."""

from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.landing.branch import move_default_branch
from gatecrew_dispatcher.memory.milestones import look_back
from gatecrew_dispatcher.pulls.state import keep_pull_current
from gatecrew_dispatcher.releases.models import Release
from gatecrew_dispatcher.runtime import Transaction


def deliver(tx: Transaction, iteration: Iteration) -> Release:
    project = iteration.project
    assert iteration.base == project.head, "every live iteration is rebased when the default branch moves"
    iteration.status = "delivered"
    tx.emit("iteration.delivered", iteration, number=iteration.number, tag=iteration.tag, commit=iteration.tip)
    look_back(tx, iteration)
    keep_pull_current(tx, iteration)
    move_default_branch(tx, project, iteration.tip, iteration.tip_tree)
    return tx.add(Release(project_id=project.id, iteration_id=iteration.id, tag=iteration.tag, commit=iteration.tip))
