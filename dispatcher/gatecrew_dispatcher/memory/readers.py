"""What an agent's work is about, and which tasks the plan connects it with."""

from collections import defaultdict

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.memory.relevance import Reader, topic_of
from gatecrew_dispatcher.requirements.models import Requirement
from gatecrew_dispatcher.requirements.service import requirements_of
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.roles.service import chart_of
from gatecrew_dispatcher.tasks.graph import dependencies_in
from gatecrew_dispatcher.tasks.models import Coverage, Task


class Ties:
    def __init__(self, session: Session, iteration_id: str) -> None:
        self._session = session
        self._under = dependencies_in(session, iteration_id)
        self._texts = {each.id: f"{each.key} {each.text}" for each in requirements_of(session, iteration_id)}
        self._served = defaultdict[str, set[str]](set)
        covered = select(Coverage.task_id, Requirement.id).join(Requirement).filter_by(iteration_id=iteration_id)
        for task_id, requirement_id in session.execute(covered):
            if requirement_id in self._texts:
                self._served[task_id].add(requirement_id)

    def reader(self, task: Task, role: Role) -> Reader:
        served = self._served[task.id]
        above = {other for other, under in self._under.items() if task.id in under}
        beside = {other for other, theirs in self._served.items() if theirs & served}
        topic = topic_of("\n".join([task.title, task.description, *(self._texts[each] for each in sorted(served))]))
        return Reader(topic, frozenset({task.id, *self._under[task.id], *above, *beside}), self._scope(role))

    def _scope(self, role: Role) -> frozenset[str] | None:
        if role.kit.memory != "team":
            return frozenset({role.name}) if role.kit.memory == "role" else None
        chart = chart_of(self._session, role.organisation_id)
        leads = not role.collapsed and chart.children(role)
        return frozenset(each.name for each in chart.team_of(role if leads else chart.above(role)[0]))


def leader_as_reader(session: Session, iteration: Iteration) -> Reader:
    requirements = (each.text for each in requirements_of(session, iteration.id))
    return Reader(topic_of("\n".join([iteration.brief, *requirements])))
