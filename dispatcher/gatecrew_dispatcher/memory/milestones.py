"""When the leader looks back. These jobs come last on the queue of reviews, and nothing waits for them."""

from sqlalchemy import select

from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.queue import enqueue
from gatecrew_dispatcher.memory.facts import setbacks_of
from gatecrew_dispatcher.memory.models import Briefing, Milestone
from gatecrew_dispatcher.runtime import Transaction

LONG_PLAN = 6


def brief_at(tx: Transaction, iteration: Iteration, milestone: Milestone) -> None:
    """A small change needs no briefing."""
    if _is_wanted(iteration) and iteration.track == "full":
        order_briefing(tx, iteration, milestone)


def brief_if_halfway(tx: Transaction, iteration: Iteration, open_tasks: int) -> None:
    planned = iteration.estimate.tasks if iteration.estimate else 0
    if planned >= LONG_PLAN and 0 < open_tasks <= planned // 2 and not iteration.past_halfway:
        iteration.past_halfway = True
        brief_at(tx, iteration, "halfway")


def order_briefing(tx: Transaction, iteration: Iteration, milestone: Milestone) -> Briefing:
    """Asking while one is being written gives that one."""
    briefing = tx.session.scalar(select(Briefing).filter_by(iteration_id=iteration.id, status="pending"))
    if briefing and milestone == "asked":
        return briefing
    briefing = tx.add(Briefing(project_id=iteration.project_id, iteration_id=iteration.id, milestone=milestone))
    enqueue(tx, "briefing", briefing, iteration)
    tx.emit("briefing.ordered", briefing, milestone=milestone)
    return briefing


def look_back(tx: Transaction, iteration: Iteration) -> None:
    """After an iteration's end. A small or unfinished one is worth a call only if something happened in it."""
    if iteration.status == "delivered":
        brief_at(tx, iteration, "delivered")
    else:
        for briefing in tx.session.scalars(select(Briefing).filter_by(iteration_id=iteration.id, status="pending")):
            briefing.status, briefing.error = "failed", "The iteration ended first."
    whole = iteration.status == "delivered" and iteration.track == "full"
    if _is_wanted(iteration) and (whole or iteration.has_posts or setbacks_of(tx.session, iteration)):
        enqueue(tx, "lessons", iteration, iteration)


def _is_wanted(iteration: Iteration) -> bool:
    return iteration.project.reflects and not iteration.project.demo
