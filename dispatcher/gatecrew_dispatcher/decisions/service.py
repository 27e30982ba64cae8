"""The one place where an approval is recorded. It takes a person."""

from collections.abc import Sequence

from gatecrew_dispatcher.decisions.models import Decision, Remark, Verdict
from gatecrew_dispatcher.decisions.schemas import NewRemark
from gatecrew_dispatcher.integrations.limits import require_person
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks.models import Task


def decide(
    tx: Transaction,
    subject: Stage | Task,
    verdict: Verdict,
    *,
    comment: str,
    remarks: Sequence[NewRemark] = (),
    version: int | None = None,
    commit: str | None = None,
    waived: Sequence[str] = (),
) -> Decision:
    require_person(tx.actor)
    if verdict in ("reject", "request_changes"):
        if isinstance(subject, Task):
            tx.emit("task.changes_requested", subject, key=subject.key, commit=commit)
        else:
            tx.emit("stage.rejected", subject, number=subject.number, version=version)
    return tx.add(
        Decision(
            project_id=subject.project_id,
            stage_id=subject.stage_id,
            task_id=subject.id if isinstance(subject, Task) else None,
            version=version,
            commit=commit,
            user_id=tx.caller.id,
            waived=tuple(waived),
            verdict=verdict,
            comment=comment,
            remarks=tuple(Remark(**dict(remark)) for remark in remarks),
        )
    )
