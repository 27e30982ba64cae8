"""A tester's defect becomes a proposed task, which the tester then waits for."""

from sqlalchemy import select

from gatecrew.jobs.outcomes import DefectFound
from gatecrew.jobs.work import Feedback
from gatecrew_dispatcher.requirements.service import requirements_of
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks import state as tasks
from gatecrew_dispatcher.tasks.creation import create_tasks, free_keys
from gatecrew_dispatcher.tasks.models import Dependency, Task
from gatecrew_leader.plans import PlannedTask


def propose_fix(tx: Transaction, reporter: Task, defect: DefectFound) -> None:
    known = {requirement.key for requirement in requirements_of(tx.session, reporter.iteration_id)}
    under = (
        select(Task.key).join(Dependency, Dependency.depends_on_id == Task.id).where(Dependency.task_id == reporter.id)
    )
    planned = PlannedTask(
        key=free_keys(tx, reporter.iteration_id, "FIX")[0],
        title=defect.title,
        description=defect.description,
        role=defect.role,
        depends_on=list(tx.session.scalars(under)),
        requirements=[key for key in defect.requirements if key in known],
    )
    [fix] = create_tasks(tx, reporter.stage, [planned])
    fix.proposed = True
    tasks.set_status(tx, fix, "waiting", note=f"{reporter.key} found this defect. Accept the task, or cancel it.")
    tx.add(Dependency(iteration_id=fix.iteration_id, task_id=reporter.id, depends_on_id=fix.id))
    fixed = f"{defect.title}\n{fix.key} was proposed to fix it. Run your test to see whether that was done, and go on."
    tasks.send_back(tx, reporter, Feedback(kind="defect", text=fixed))
