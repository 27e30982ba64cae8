"""Requirements become rows when stage 1 is approved, and are proven by tests that carry their key."""

import re
from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session, aliased

from gatecrew.check_reports import CheckReport, TestResult
from gatecrew_dispatcher.checks.service import latest_report
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.jobs.models import Attempt, Job
from gatecrew_dispatcher.requirements.models import Requirement
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.graph import standing_tasks
from gatecrew_dispatcher.tasks.models import Coverage, Task
from gatecrew_leader.requirements import requirements_in

# test_r2_x, "R2: x" and TestR2X name R2; test_user2 and test_r21 do not.
_KEY_IN_NAME = re.compile(r"(?:(?<![A-Za-z0-9])[Rr]|(?<=[a-z])R)0*(\d{1,5})(?![0-9a-z])")


@dataclass(frozen=True)
class Evidence:
    requirement: Requirement
    tasks: list[str]
    tests: list[TestResult]
    outdated: bool
    """It has changed, and no task for the new wording has landed."""

    @property
    def proven(self) -> bool:
        """A skipped test leaves a criterion unproven, so all must have passed."""
        return not self.outdated and bool(self.tests) and all(test.status == "passed" for test in self.tests)


def record_requirements(tx: Transaction, iteration: Iteration, markdown: str) -> None:
    """Approved again after a change, a requirement keeps its row and so its tasks."""
    wanted = {int(found.key[1:]): found.text for found in requirements_in(markdown)}
    standing = {row.number: row for row in plannable(tx.session, iteration.id)}
    planned = bool(standing and standing_tasks(tx.session, iteration.id))
    for number in sorted(wanted.keys() | standing.keys()):
        if not (row := standing.get(number)):
            row = Requirement(project_id=iteration.project_id, iteration_id=iteration.id, number=number, text="")
            tx.session.add(row)
        text, was = wanted.get(number, ""), "" if row.set_aside else row.text
        if planned and not same_wording(was, text):
            _note_change(row, was, text)
            tx.emit(
                "requirement.changed",
                iteration,
                key=row.key,
                how="removed" if not text else "changed" if was else "added",
            )
        row.text, row.set_aside = text or row.text, not text


def _note_change(row: Requirement, was: str, text: str) -> None:
    """No agent works until the next plan is approved, so a change that is taken back before then leaves no trace."""
    if row.planned_text is None:
        row.planned_text, row.planned_changed_at = was, row.changed_at
    if same_wording(row.planned_text, text):
        row.planned_text, row.changed_at = None, row.planned_changed_at
    else:
        row.changed_at = now()


def settle_changes(tx: Transaction, iteration_id: str) -> None:
    """A plan has been approved for the requirements as they are."""
    tx.session.execute(update(Requirement).filter_by(iteration_id=iteration_id).values(planned_text=None))


def same_wording(one: str, other: str) -> bool:
    return one.split() == other.split()


def plannable(session: Session, iteration_id: str) -> list[Requirement]:
    """A task may also name one that has just been removed, in order to take it out."""
    query = select(Requirement).filter_by(iteration_id=iteration_id).order_by(Requirement.number)
    return list(session.scalars(query.where(~Requirement.set_aside | Requirement.planned_text.is_not(None))))


def requirements_of(session: Session, iteration_id: str) -> list[Requirement]:
    standing = select(Requirement).filter_by(iteration_id=iteration_id, set_aside=False)
    return list(session.scalars(standing.order_by(Requirement.number)))


def first_free_number(session: Session, iteration: Iteration) -> int:
    """Numbers go on across iterations, because an earlier one's tests stay in the repository."""
    if own := requirements_of(session, iteration.id):
        return own[0].number
    others = (Requirement.project_id == iteration.project_id) & (Requirement.iteration_id != iteration.id)
    return (session.scalar(select(func.max(Requirement.number)).where(others)) or 0) + 1


def evidence_for(session: Session, iteration: Iteration, report: CheckReport | None) -> list[Evidence]:
    """A test that the base had already was written for something else, whatever key its name has."""
    older = {test.name for test in _tests(latest_report(session, iteration, _tree_before(session, iteration)))}
    tests, tasks = defaultdict[int, list[TestResult]](list), defaultdict[str, list[str]](list)
    for test in (test for test in _tests(report) if test.name not in older):
        for number in set(_KEY_IN_NAME.findall(test.name.partition("[")[0])):
            tests[int(number)].append(test)
    links = select(Coverage.requirement_id, Task.key).join(Task).where(Task.iteration_id == iteration.id)
    for requirement_id, key in session.execute(links.where(Task.status != "cancelled").order_by(Task.id)):
        tasks[requirement_id].append(key)
    requirements = requirements_of(session, iteration.id)
    changed = {each.id for each in requirements if each.changed_at}
    outdated = changed - _followed_up(session, changed) if changed else changed
    return [Evidence(each, tasks[each.id], tests[each.number], each.id in outdated) for each in requirements]


def _tree_before(session: Session, iteration: Iteration) -> str:
    """The base; or, once upstream has taken in some of the iteration's own work, what its first agent started from."""
    taken_in = select(Task.id).filter_by(iteration_id=iteration.id, in_base=True).exists()
    begun = select(Job.inputs).join(Attempt).where(Job.iteration_id == iteration.id, Job.kind == "task", taken_in)
    first = session.scalar(begun.order_by(Attempt.id).limit(1))
    return first.footing.tip_tree if first and first.footing else iteration.base_tree


def _followed_up(session: Session, requirement_ids: set[str]) -> set[str]:
    """By a landed task that was made after the change; or, where none was planned, that an agent worked on after it."""
    later, covers = aliased(Task), aliased(Coverage)
    planned = select(later.id).join(covers, covers.task_id == later.id).where(covers.requirement_id == Requirement.id)
    planned = planned.where(
        later.stage_id == Task.stage_id, later.created_at > Requirement.changed_at, later.status != "cancelled"
    )
    worked = select(Job.id).where(Job.task_id == Task.id, Job.kind == "task", Job.created_at > Requirement.changed_at)
    landed = select(Requirement.id).join(Coverage).join(Task).where(Task.status == "merged")
    since = (Task.created_at > Requirement.changed_at) | (worked.where(Job.steps > 0).exists() & ~planned.exists())
    return set(session.scalars(landed.where(Requirement.id.in_(requirement_ids), since)))


def _tests(report: CheckReport | None) -> list[TestResult]:
    return [test for result in (report.results if report else ()) for test in result.tests]
