"""The dispatcher's side of the worker protocol. The leader and the embedded worker call it directly."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from sqlalchemy import bindparam, select

from gatecrew.errors import GatecrewError, Outage, Stopped
from gatecrew.git.repository import Repository
from gatecrew.granted_tools import ToolAnswer, ToolRequest
from gatecrew.isolation import Isolation
from gatecrew.jobs.assignment import Assignment, Staffed, Step
from gatecrew.jobs.dispatcher import CallRequest, Claim, Heartbeat, Permit, Progress, Result
from gatecrew.jobs.outcomes import Revised
from gatecrew.jobs.runner import FULL_DISK_SECONDS
from gatecrew.logs import logging_about
from gatecrew.red_lines import RedLines
from gatecrew_dispatcher.budgets.permits import permit_call
from gatecrew_dispatcher.calls.acting import acting_role
from gatecrew_dispatcher.calls.merging import merge_parts
from gatecrew_dispatcher.database.turns import AFTER_A_JOB, BEFORE_A_JOB, IN_THE_BACKGROUND
from gatecrew_dispatcher.events.hub import Hub
from gatecrew_dispatcher.jobs import setbacks
from gatecrew_dispatcher.jobs.claiming import lease, next_job
from gatecrew_dispatcher.jobs.models import Attempt, SavedStep
from gatecrew_dispatcher.jobs.progress import current_attempt, record_progress
from gatecrew_dispatcher.jobs.results import record_outcome
from gatecrew_dispatcher.jobs.staffing import staff
from gatecrew_dispatcher.jobs.work import work_for
from gatecrew_dispatcher.memory.recall import with_memory
from gatecrew_dispatcher.operating.attempt_logs import ids_of
from gatecrew_dispatcher.operating.traces import lineage_of
from gatecrew_dispatcher.outages import naming_outages
from gatecrew_dispatcher.proposals.leading import check_actions
from gatecrew_dispatcher.questions.recall import Recall, with_answers
from gatecrew_dispatcher.revisions.service import Committed, commit_revision
from gatecrew_dispatcher.roles.isolation import isolation_of
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.tasks.models import Task
from gatecrew_dispatcher.tasks.work import StackConflict
from gatecrew_dispatcher.tool_servers.calling import ToolCalls
from gatecrew_dispatcher.tool_servers.grants import offered_tools
from gatecrew_dispatcher.usage.prices import published_prices
from gatecrew_dispatcher.workers.heartbeats import Heartbeats
from gatecrew_leader.actions import Action

log = logging.getLogger(__name__)
_STEPS = select(SavedStep.step).where(SavedStep.job_id == bindparam("job_id")).order_by(SavedStep.number)


class Desk:
    def __init__(self, runtime: Runtime, hub: Hub) -> None:
        self._runtime = runtime
        self.heartbeats = Heartbeats(runtime, hub)
        self._tool_calls = ToolCalls(runtime)

    @naming_outages()
    def claim(self, claim: Claim) -> Assignment | None:
        patience = BEFORE_A_JOB if claim.queue in ("agents", "leader") else IN_THE_BACKGROUND
        while True:
            with self._runtime.write(patience=patience) as tx, tx.session.no_autoflush:
                if not (job := next_job(tx.session, claim)):
                    return None
                task = tx.session.get_one(Task, job.subject) if job.kind == "task" else None
                attempt = lease(tx, job, claim.worker.name)
                try:
                    role = acting_role(tx.session, job) if job.kind in ("task", "call") else None
                    instructions, models = staff(tx, attempt, task, role)
                except GatecrewError as error:
                    tx.session.flush()
                    setbacks.fail(tx, job, str(error))
                    continue
            with logging_about(ids_of(attempt)), self._failing(attempt.id):
                return self._assignment(attempt, task, role, instructions, models)
            # It could not be prepared, which is on record. The next one may.

    @naming_outages()
    def heartbeat(self, beat: Heartbeat) -> list[str]:
        return self.heartbeats.take([beat])[0]

    @naming_outages()
    def permit(self, attempt_id: str, request: CallRequest) -> Permit:
        with self._runtime.write() as tx:
            if attempt := record_progress(tx, attempt_id, request):
                return permit_call(tx, attempt, request)
        raise Stopped

    @naming_outages()
    def save(self, attempt_id: str, progress: Progress) -> None:
        with self._runtime.write() as tx:
            if record_progress(tx, attempt_id, progress):
                return
        raise Stopped

    @naming_outages()
    def call_tool(self, attempt_id: str, request: ToolRequest) -> ToolAnswer:
        with self._runtime.read() as session:
            attempt = current_attempt(session, attempt_id)
        return self._tool_calls.make(attempt, request)

    @naming_outages()
    def finish(self, attempt_id: str, result: Result) -> None:
        with self._failing(attempt_id, result):
            outcome = result.outcome
            ended = self._committed(attempt_id, outcome) if isinstance(outcome, Revised) else outcome
            with self._runtime.write(patience=AFTER_A_JOB) as tx:
                if attempt := record_progress(tx, attempt_id, result):
                    record_outcome(tx, attempt, ended)

    @naming_outages()
    def problem_with(self, assignment: Assignment, actions: Sequence[Action]) -> str | None:
        with self._runtime.write() as tx:
            iteration = current_attempt(tx.session, assignment.attempt_id).job.iteration
            try:
                check_actions(tx, iteration, actions)
            except GatecrewError as error:
                return str(error)
        return None

    def repository(self, assignment: Assignment) -> Repository:
        return self._runtime.repository(assignment.project_id)

    def fetch(self, assignment: Assignment, wanted: list[str]) -> AbstractContextManager[Repository]:
        """The embedded worker shares the dispatcher's objects, so nothing travels."""
        return nullcontext(self.repository(assignment))

    def send(self, assignment: Assignment, tree: str, base: str) -> None:
        return None

    def _committed(self, attempt_id: str, revised: Revised) -> Committed:
        with self._runtime.read() as session:
            return commit_revision(self._runtime, session, current_attempt(session, attempt_id), revised)

    def _assignment(
        self, attempt: Attempt, task: Task | None, role: Role | None, instructions: str, models: tuple[Staffed, ...]
    ) -> Assignment:
        for each in models:
            published_prices(each.endpoint.model, each.endpoint.base_url)  # Loaded here, not inside a transaction.
        if attempt.job.inputs.merging:
            merge_parts(self._runtime, attempt.job)
        with self._runtime.read() as session:
            job = attempt.job
            session.add_all([job, task] if task else [job])  # As the claim left them, so they need not be read again.
            steps: tuple[Step, ...] = tuple(session.scalars(_STEPS, {"job_id": job.id})) if job.steps else ()
            recall = Recall(session, job) if models and job.kind != "review" else None
            return Assignment(
                attempt_id=attempt.id,
                project_id=job.project_id,
                task_id=job.task_id,
                work=with_memory(with_answers(work_for(self._runtime, session, job, role), recall), job),
                models=models,
                instructions=instructions,
                isolation=isolation_of(session, role, job.iteration.project, attempt.worker) if role else Isolation(),
                tools=offered_tools(session, role),
                engine=role.kit.engine if role else "",
                red_lines=job.iteration.project.red_lines if models else RedLines(),
                allowed=recall.allowed() if recall else (),
                lineage=lineage_of(session, attempt),
                limits=self._runtime.settings.limits,
                lease_seconds=self._runtime.settings.lease_seconds,
                steps=steps,
            )

    @contextmanager
    def _failing(self, attempt_id: str, result: Result | None = None) -> Iterator[None]:
        """A fault on this side ends the job with its cause. Left to its lease, it would only fail again, silently."""
        try:
            with naming_outages():
                yield
        except Outage as outage:
            if not result:  # A result is sent again, but of this attempt no worker knows.
                with self._runtime.write() as tx:
                    if attempt := record_progress(tx, attempt_id, Progress(number=0)):
                        setbacks.suspend(tx, attempt.job, "suspended", note=outage.message, seconds=FULL_DISK_SECONDS)
            raise
        except Exception as error:
            cause = str(error)
            if not isinstance(error, GatecrewError):
                log.exception("Attempt %s could not be prepared or recorded", attempt_id)
                cause = f"The dispatcher failed unexpectedly ({error!r})."
            with self._runtime.write() as tx:
                attempt = record_progress(tx, attempt_id, result or Progress(number=0))
                if attempt and isinstance(error, StackConflict):
                    setbacks.wait_for_landing(tx, attempt.job, cause)
                elif attempt:
                    setbacks.fail(tx, attempt.job, cause)
