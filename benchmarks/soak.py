"""20 projects and 1,000 tasks on PostgreSQL and Redis, with random kills and model faults.

One dispatcher and one worker are spared, so that a leak in either would show.
"""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Event, Thread

import measuring  # noqa: F401 (puts the tests' support on the path)

from support.invariants import CHECK, Invariants
from support.mischief import FAULTS, MischievousModel
from support.model import planned
from support.people import Person
from support.server import Server, free_port
from support.services import PostgreSQL, redis
from support.workers import WORKER_TOKEN, WorkerProcess

WAVES, PROJECTS_PER_WAVE, TASKS = 5, 4, 50
FAULTS_PER_WAVE, SECONDS_BETWEEN_KILLS, STUCK_SECONDS = 30, 8, 180
chance = random.Random(int(os.environ.get("GATECREW_TESTS_SEED", 1)))


class Installation:
    def __init__(self, stack):
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.model = stack.enter_context(closing(MischievousModel()))
        self.database = stack.enter_context(closing(PostgreSQL()))
        self._broker, self._broker_port = stack.enter_context(ExitStack()), free_port()
        broker_url = self._broker.enter_context(redis(self._broker_port))
        self._shared = {"GATECREW_BROKER_URL": broker_url, "GATECREW_WORKER_TOKEN": WORKER_TOKEN}
        own = {"GATECREW_DATABASE_URL": self.database.url, "GATECREW_LEASE_SECONDS": 5, **self._shared}
        self.spared = Server(self.folder, self.model, "--slots", "0", **own)
        self.mortal = Server(self.folder, self.model, "--slots", "0", **own)
        self.workers = {"spared": self._worker("spared"), "mortal": self._worker("mortal")}
        stack.callback(lambda: [each.kill() for each in (self.spared, self.mortal, *self.workers.values())])
        self.kills = Counter()

    def kill_until(self, done):
        while not done.wait(chance.uniform(0.5, 1.5) * SECONDS_BETWEEN_KILLS):
            self.kills[part := chance.choice(["worker", "worker", "dispatcher", "Redis", "PostgreSQL"])] += 1
            if part == "worker":
                self.workers["mortal"].kill()
                self.workers["mortal"] = self._worker("mortal")
            elif part == "dispatcher":
                self.mortal.kill()
                self.mortal.start()
            elif part == "Redis":
                self._broker.close()
                self._broker.enter_context(redis(self._broker_port))
            else:
                self.database.crash()
                self.database.start()

    def _worker(self, name):
        options = ("--dispatcher", getattr(self, name).url, "--slots", "6")
        return WorkerProcess(self.folder / name, *options, **self._shared).ready()


def attend(project, invariants):
    """Does what a person would, and gives how many tasks have landed."""
    person, tasks = project.person, project.tasks().values()
    for task in tasks:
        if task["status"] == "in_review":
            invariants.approved.add((task["id"], task["commit"]))
            person.http.post(f"/api/tasks/{task['id']}/review", json={"verdict": "approve", "commit": task["commit"]})
        elif task["status"] == "failed":
            person.http.post(f"/api/tasks/{task['id']}/retry")
    for question in person.items("/api/questions", project_id=project.id, status="open"):
        person.http.post(f"/api/questions/{question['id']}/answer", json={"answer": True})
    return sum(task["status"] == "merged" for task in tasks)


def land(projects, installation, invariants):
    done, landed, moved = Event(), 0, time.monotonic()
    (killer := Thread(target=installation.kill_until, args=[done], daemon=True)).start()
    faults = chance.choices(sorted(FAULTS), k=FAULTS_PER_WAVE)
    try:
        while landed < len(projects) * TASKS:
            installation.model.faults.extend(faults.pop() for _ in range(min(2, len(faults))))
            with suppress(AssertionError):  # The database is away.
                if (now := sum(attend(project, invariants) for project in projects)) > landed:
                    landed, moved = now, time.monotonic()
            if time.monotonic() - moved > STUCK_SECONDS:
                left = [task for project in projects for task in project.tasks().values() if task["status"] != "merged"]
                sys.exit(f"Stuck: {left[:5]}")
            time.sleep(0.5)
    finally:
        done.set()
        killer.join()


def held_by(process):
    resident = int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
    return f"{resident / 1024:4.0f} MiB, {len(list(Path(f'/proc/{process.pid}/fd').iterdir())):3} files"


def disk(folder):
    return int(subprocess.run(["du", "-sk", folder], capture_output=True, text=True).stdout.split()[0]) / 1024


def main():
    with ExitStack() as stack:
        here = Installation(stack)
        invariants, person, began = (
            stack.enter_context(closing(Invariants(here.spared))),
            Person(here.spared),
            time.monotonic(),
        )
        here.model.plan = [planned(f"T{n}", *[f"T{n - 1}"] * (n % 3 == 1)) for n in range(TASKS)]
        for wave in range(1, WAVES + 1):
            projects = [person.new_project(CHECK).reach(5) for _ in range(PROJECTS_PER_WAVE)]
            for project in projects:
                invariants.approved |= {(stage["id"], stage["version"]) for stage in project.stages()[:5]}
                project.start(5)
            land(projects, here, invariants)
            for project in projects:
                project.finish(5)
                invariants.check(project.id)
            here.model.requests.clear()
            worker = here.workers["spared"]
            print(
                f"{wave * PROJECTS_PER_WAVE * TASKS:5} tasks after {time.monotonic() - began:4.0f} s:",
                f"dispatcher {held_by(here.spared.process)}, {disk(here.spared.home):3.0f} MiB on disk;",
                f"worker {held_by(worker.process)}, {disk(worker.home):3.0f} MiB on disk",
                flush=True,
            )
        print(f"Each landed once, and every invariant held. Kills: {dict(here.kills)}")
        print(f"Tracebacks in the dispatchers' log: {here.spared.log.count('Traceback')}")


if __name__ == "__main__":
    main()
