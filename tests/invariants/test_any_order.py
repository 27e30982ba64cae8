"""People, workers, hooks, lost leases and restarts in any order. GATECREW_TESTS_SEED and _RUNS search further."""

import os
import signal
import time
from contextlib import closing

from hypothesis import HealthCheck, Phase, assume, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from support.hooks import Hooks
from support.invariants import CHECK, Invariants
from support.mischief import FAULTS, MischievousModel
from support.model import planned
from support.people import Person, git, repository_with
from support.server import Server, eventually
from support.workers import WORKER_TOKEN, WorkerProcess

LEASE_SECONDS = 1.5
SEED_OF_EVERY_RULE = 54
"""Its first run has each rule and each mishap."""
SOME = st.integers(0, 11)


class Installation:
    """Shared by the runs, as a real one is by its projects."""

    def __init__(self, folder, variables):
        self.folder, self.model = folder, MischievousModel()
        shared = {"GATECREW_WORKER_TOKEN": WORKER_TOKEN, "GATECREW_LEASE_SECONDS": LEASE_SECONDS}
        self.server = Server(folder, self.model, "--slots", "2", **shared, **variables)
        self.person, self.invariants = Person(self.server), Invariants(self.server)
        self.start_worker()

    def start_worker(self):
        options = ("--dispatcher", self.server.url)
        self.worker = WorkerProcess(self.folder / "far", *options, GATECREW_WORKER_TOKEN=WORKER_TOKEN)

    def close(self):
        self.worker.kill()
        self.server.kill()
        self.invariants.close()
        self.model.close()


class Iteration(RuleBasedStateMachine):
    """No rule asks what state things are in: the product has to refuse what does not fit."""

    def __init__(self, installation, source):
        super().__init__()
        self.began = False
        self.here, self.person, self.source = installation, installation.person, source
        self.here.model.reset()
        self.here.model.faults.clear()
        self.here.model.plan = [
            planned("A"),
            planned("B", "A"),
            planned("C", "A"),
            planned("D"),
            planned("E", "B", "D"),
        ]
        self.project = self.person.new_project(CHECK, repository=str(source))
        self.hooks, self.refs = Hooks(self.project, "github"), git(source, "show-ref")

    @initialize(faults=st.lists(st.sampled_from(sorted(FAULTS)), min_size=3, max_size=8))
    def coding_begins(self, faults):
        assume(len(set(faults)) > 1)  # Hypothesis begins with its simplest run, which only repeats one rule.
        self.began = True
        self.the_model_misbehaves(faults)
        self.go_on(until=5)

    def post(self, path, **body):
        response = self.person.http.post(path, json=body)
        assert response.status_code in (200, 201, 409, 422), response.text

    def task(self, which, *statuses):
        tasks = list(self.project.tasks().values())
        fitting = [task for task in tasks if task["status"] in statuses] or tasks
        return fitting[which % len(fitting)] if fitting else None

    def approve_task(self, task):
        self.here.invariants.approved.add((task["id"], task["commit"]))
        self.post(f"/api/tasks/{task['id']}/review", verdict="approve", commit=task["commit"] or "0" * 40)

    @rule()
    def a_person_moves_things_on(self):
        self.nudge()

    def nudge(self):
        stage = next(each for each in self.project.stages() if each["status"] != "approved")
        if stage["status"] in ("ready", "failed"):
            self.post(f"/api/stages/{stage['id']}/start")
        elif stage["status"] == "in_review" and stage["number"] < 7:
            self.here.invariants.approved.add((stage["id"], stage["version"]))
            self.post(f"/api/stages/{stage['id']}/approve", version=stage["version"], start_next=True)
        for question in self.person.items("/api/questions", project_id=self.project.id, status="open"):
            self.post(f"/api/questions/{question['id']}/answer", answer=True)
        return stage

    @rule(picks=st.lists(SOME, min_size=1, max_size=4))
    def a_person_approves_commits(self, picks):
        for task in filter(None, (self.task(which, "in_review") for which in picks)):
            self.approve_task(task)

    @rule(which=SOME)
    def a_person_asks_for_changes(self, which):
        if task := self.task(which, "in_review"):
            body = {"verdict": "request_changes", "commit": task["commit"] or "0" * 40, "comment": "Again."}
            self.post(f"/api/tasks/{task['id']}/review", **body)

    @rule(which=SOME, action=st.sampled_from(["cancel", "retry"]))
    def a_person_stops_or_retries_a_task(self, which, action):
        if task := self.task(which, *(["failed", "cancelled"] if action == "retry" else [])):
            self.post(f"/api/tasks/{task['id']}/{action}")

    @rule(action=st.sampled_from(["pause", "resume", "resume"]))
    def a_person_pauses_or_resumes(self, action):
        self.post(f"/api/iterations/{self.project.iteration_id}/{action}")

    @rule(number=st.sampled_from([1, 3, 4, 4, 5]), action=st.sampled_from(["reopen", "rollback"]))
    def a_person_goes_back(self, number, action):
        self.post(self.project.stage_path(number, action), comment="Think again.")
        self.go_on(until=5)

    @rule(faults=st.lists(st.sampled_from(sorted(FAULTS)), min_size=1, max_size=4))
    def the_model_misbehaves(self, faults):
        self.here.model.faults.extend(faults)

    @rule(file=st.sampled_from(["news", "shared", "left"]))
    def upstream_moves(self, file):
        (self.source / file).write_text(str(time.time()))
        git(self.source, "add", "--all")
        git(self.source, "commit", "-qm", "Move on")
        self.refs = git(self.source, "show-ref")
        for _ in range(2):
            self.hooks.post("push", {"ref": "refs/heads/main", "after": self.refs[:40]}, delivery=self.refs[:32])

    @rule(mishap=st.sampled_from(["the dispatcher dies", "the worker dies", "the worker outsleeps its lease"]))
    def something_fails(self, mishap):
        if mishap == "the dispatcher dies":
            self.here.server.kill()
            self.here.server.start()
        elif mishap == "the worker dies":
            self.here.worker.kill()
            self.here.start_worker()
        else:
            self.here.worker.process.send_signal(signal.SIGSTOP)
            time.sleep(LEASE_SECONDS + 1)
            self.here.worker.process.send_signal(signal.SIGCONT)

    @invariant()
    def the_invariants_hold(self):
        self.here.invariants.check(self.project.id)
        assert (git(self.source, "show-ref"), git(self.source, "status", "--porcelain")) == (self.refs, "")

    def go_on(self, until):
        self.a_person_pauses_or_resumes("resume")

        def arrived():
            if (stage := self.nudge())["number"] >= until and stage["status"] != "ready":
                return True
            self.a_person_pauses_or_resumes("resume")
            for task in self.project.tasks().values() if stage["number"] >= 5 else ():
                if task["status"] == "in_review":
                    self.approve_task(task)
                elif task["status"] in ("failed", "cancelled"):
                    self.post(f"/api/tasks/{task['id']}/retry")
            return False

        eventually(arrived, lambda: f"stage {until} in {self.project.stages()} {self.project.tasks()}")

    def teardown(self):
        """Whatever happened, nothing is stuck."""
        try:
            self.here.model.faults.clear()
            if self.began:
                self.go_on(until=7)
                self.the_invariants_hold()
        finally:
            self.person.http.post(f"/api/iterations/{self.project.iteration_id}/abandon")


def test_the_invariants_hold_in_any_order(tmp_path_factory, new_database):
    runs = int(os.environ.get("GATECREW_TESTS_RUNS", 1))
    # The product's threads make no two runs alike, so a failure cannot be shrunk; its steps are printed as they were.
    plan = settings(max_examples=runs, stateful_step_count=25, deadline=None, database=None, phases=[Phase.generate])
    with closing(Installation(tmp_path_factory.mktemp("any-order"), new_database())) as installation:

        @seed(int(os.environ.get("GATECREW_TESTS_SEED", SEED_OF_EVERY_RULE)))
        def machine():
            return Iteration(installation, repository_with(tmp_path_factory.mktemp("source"), {"README": "Hello\n"}))

        run_state_machine_as_test(machine, settings=settings(plan, suppress_health_check=list(HealthCheck)))
        assert "Traceback" not in installation.server.log
