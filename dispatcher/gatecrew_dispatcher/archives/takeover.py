"""An imported iteration that is still open goes on only from what the importer answers for, or is checked here."""

from sqlalchemy import delete, update

from gatecrew.jobs.work import HandIn
from gatecrew_dispatcher.checkpoints.service import begin_generation, parting_at, set_aside
from gatecrew_dispatcher.decisions.models import PASSES, Decision
from gatecrew_dispatcher.decisions.service import decide
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.revisions.models import Revision
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages import state as stages
from gatecrew_dispatcher.stages.models import CODING
from gatecrew_dispatcher.stages.rules import PASSED
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.models import Dependency, Draft, Footing, Task
from gatecrew_dispatcher.tasks.rules import CHECKED


def take_over(tx: Transaction, iteration: Iteration, trees: dict[str, str]) -> None:
    """It arrives paused. The importer could have written its documents, so their gates go on record as waived."""
    iteration.status = "paused"
    gates = [stages.stage_numbered(tx.session, iteration.id, number) for number in range(CODING + 1)]
    approvals = update(Decision).where(Decision.stage_id.in_([each.id for each in gates]))
    tx.session.execute(approvals.where(Decision.verdict.in_(PASSES)).values(superseded=True))
    stage = next((each for each in gates if each.status not in PASSED), gates[CODING])
    for passed in gates[: stage.number]:
        decide(tx, passed, "waive", comment="Taken over from an import.", version=passed.version or None)
    # After a document was reopened, the later documents and the tasks still stand.
    last = gates[CODING] if stage.revises else stage
    for later in gates[stage.number + 1 : last.number + 1]:
        stages.set_status(tx, later, "locked")
    parting = parting_at(tx.session, last)
    set_aside(tx, last, parting)
    if stage.number == CODING or stage.status != "in_review":
        stages.set_status(tx, stage, "ready")
    for task in (task for task in parting.kept if task.status != "cancelled"):
        if task.in_base:
            _close(tx, task)
        else:
            _offer_again(tx, task, trees)
    iteration.base, iteration.base_tree = iteration.project.head, iteration.project.head_tree
    begin_generation(iteration)


def _close(tx: Transaction, task: Task) -> None:
    """Not as merged: if upstream dropped that work, a rebase would land it with nobody here having reviewed it."""
    task.commit, task.in_base = None, False
    tx.session.execute(delete(Dependency).filter_by(depends_on_id=task.id))
    note = "The archive says that upstream has taken in its work. Retry it if the default branch lacks that."
    tasks.set_status(tx, task, "cancelled", note=note)


def _offer_again(tx: Transaction, task: Task, trees: dict[str, str]) -> None:
    """Finished work is handed in as a person's would be: it is checked and reviewed here, and costs no agent."""
    task.commit = None
    if task.revision_id:
        revision = tx.session.get_one(Revision, task.revision_id)
        task.draft = Draft(footing=Footing(tip=revision.base, tip_tree=trees[revision.base]), tree=revision.tree)
        if task.status in (*CHECKED, "merged"):
            task.hand_in = HandIn(summary=revision.summary, subject=revision.subject)
    tasks.set_status(tx, task, "waiting" if task.proposed else "blocked")
