"""Delegated parts join their caller's files when it next gets a slot, since git must not run in a transaction."""

from sqlalchemy import select

from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.jobs.models import ACTIVE, Job, SavedStep
from gatecrew_dispatcher.runtime import Runtime


def merge_parts(runtime: Runtime, job: Job) -> None:
    """In the order of the calls, so that doing it again after a crash gives the same tree."""
    assert job.snapshot
    parts = select(Call).filter_by(job_id=job.id, step=job.steps - 1).where(Call.tree.is_not(None))
    with runtime.read() as session:
        trees = {call.id: call.tree for call in session.scalars(parts.order_by(Call.position)) if call.tree}
    repository, tree, conflicts = runtime.repository(job.project_id), job.snapshot, {}
    base = repository.commit(tree, None)
    for call_id, part in trees.items():
        merged = repository.rebase(base, repository.commit(part, base, "part\n"), repository.commit(tree, base))
        tree, conflicts[call_id] = merged.tree, merged.conflicts
    with runtime.write() as tx:
        current = tx.session.get_one(Job, job.id)
        if not (current.inputs.merging and current.steps == job.steps and current.status in ACTIVE):
            return
        saved = tx.session.get_one(SavedStep, (job.id, job.steps - 1))
        results = list(saved.step.results)
        for call in tx.session.scalars(parts):
            call.conflicts, result = conflicts[call.id], results[call.position]
            results[call.position] = result.model_copy(update={"content": f"{result.content}\n\n{_verdict(call, job)}"})
        saved.step = saved.step.model_copy(update={"results": tuple(results), "snapshot": tree})
        current.snapshot, current.inputs = tree, current.inputs.model_copy(update={"merging": False})


def _verdict(call: Call, job: Job) -> str:
    if call.conflicts:
        return f"It conflicts with another part in {', '.join(call.conflicts[:50])}. Keep what both meant."
    return "It changed no file." if call.tree == job.snapshot else "Its changes are in your files."
