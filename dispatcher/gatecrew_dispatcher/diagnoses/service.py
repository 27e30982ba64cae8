"""When the leader diagnoses. A job's subject is the id that its proposal will have."""

from datetime import timedelta

from sqlalchemy import func, select

from gatecrew_dispatcher.database.base import new_id, now
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.state import LIVE
from gatecrew_dispatcher.jobs.models import Job
from gatecrew_dispatcher.jobs.queue import active_jobs, enqueue
from gatecrew_dispatcher.proposals.models import Proposal
from gatecrew_dispatcher.providers.choice import chosen_model
from gatecrew_dispatcher.roles.service import leader_of
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Task

QUIET = timedelta(seconds=5)
MAX_UNDECIDED = 3


def diagnose_later(tx: Transaction, iteration: Iteration, task: Task) -> None:
    """After its failure or its blocker. It waits for a quiet moment, so that a burst of them gets one diagnosis."""
    project = iteration.project
    if task.diagnosis_id or task.assignee or project.demo or iteration.status not in LIVE:
        return
    if not chosen_model(tx.runtime, tx.session, leader_of(tx.session, project.organisation_id), project):
        return
    jobs = active_jobs(tx, Job.iteration_id == iteration.id, Job.kind == "diagnosis")
    if not (job := next((each for each in jobs if each.status == "ready" and not each.steps), None)):
        undecided = select(func.count()).where(Proposal.iteration_id == iteration.id, Proposal.kind == "diagnosis")
        if len(jobs) + (tx.session.scalar(undecided.where(Proposal.status == "open")) or 0) >= MAX_UNDECIDED:
            return
        job = enqueue(tx, "diagnosis", Proposal(id=new_id()), iteration, owner=task.stage)
    task.diagnosis_id, job.not_before = job.subject, now() + QUIET
