"""Requirements become rows when stage 1 is approved, and are proven by tests that carry their key."""

import re
from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from gatecrew.jobs.outcomes import CheckReport, TestResult
from gatecrew_dispatcher.checks.service import latest_report
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.requirements.models import Requirement
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.tasks.models import Coverage, Task
from gatecrew_leader.requirements import requirements_in

# test_r2_x, "R2: x" and TestR2X name R2; test_user2 and test_r21 do not.
_KEY_IN_NAME = re.compile(r"(?:(?<![A-Za-z0-9])[Rr]|(?<=[a-z])R)0*(\d{1,5})(?![0-9a-z])")


@dataclass(frozen=True)
class Evidence:
    requirement: Requirement
    tasks: list[str]
    tests: list[TestResult]

    @property
    def proven(self) -> bool:
        """A skipped test leaves a criterion unproven, so all must have passed."""
        return bool(self.tests) and all(test.status == "passed" for test in self.tests)


def record_requirements(tx: Transaction, iteration: Iteration, markdown: str) -> None:
    for found in requirements_in(markdown):
        tx.add(
            Requirement(
                project_id=iteration.project_id, iteration_id=iteration.id, number=int(found.key[1:]), text=found.text
            )
        )


def requirements_of(session: Session, iteration_id: str) -> list[Requirement]:
    standing = select(Requirement).filter_by(iteration_id=iteration_id, set_aside=False)
    return list(session.scalars(standing.order_by(Requirement.number)))


def first_free_number(session: Session, iteration: Iteration) -> int:
    """Numbers go on across iterations, because an earlier one's tests stay in the repository."""
    others = (Requirement.project_id == iteration.project_id) & (Requirement.iteration_id != iteration.id)
    return (session.scalar(select(func.max(Requirement.number)).where(others)) or 0) + 1


def evidence_for(session: Session, iteration: Iteration, report: CheckReport | None) -> list[Evidence]:
    """A test that the base had already was written for something else, whatever key its name has."""
    iteration_id, older = (
        iteration.id,
        {test.name for test in _tests(latest_report(session, iteration, iteration.base_tree))},
    )
    tests, tasks = defaultdict[int, list[TestResult]](list), defaultdict[str, list[str]](list)
    for test in (test for test in _tests(report) if test.name not in older):
        for number in set(_KEY_IN_NAME.findall(test.name.partition("[")[0])):
            tests[int(number)].append(test)
    links = select(Coverage.requirement_id, Task.key).join(Task).where(Task.iteration_id == iteration_id)
    for requirement_id, key in session.execute(links.where(Task.status != "cancelled").order_by(Task.id)):
        tasks[requirement_id].append(key)
    return [Evidence(each, tasks[each.id], tests[each.number]) for each in requirements_of(session, iteration_id)]


def _tests(report: CheckReport | None) -> list[TestResult]:
    return [test for result in (report.results if report else ()) for test in result.tests]
