"""What the benchmarks that land tasks share."""

import resource
import subprocess
import sys
import time
from functools import partial

import measuring  # noqa: F401 (puts the tests' support on the path)

from support.people import git
from support.server import GATECREW

STUCK_SECONDS = 120
MODULE = '''"""Invoices of ledger {0}."""


class Ledger{0}:
    def total(self, invoices):
        return sum(settle_invoice_{0}(invoice) for invoice in invoices)


def settle_invoice_{0}(invoice):
    return invoice.amount * {0} / 100
'''


def generate_repository(folder, files):
    """Packed, as after a clone, with 50 files in each folder."""
    stream = ["commit refs/heads/main\ncommitter Benchmark <benchmark@example.com> 0 +0000\ndata 6\nStart\n"]
    for number in range(files):
        path, text = f"area_{number // 1000}/part_{number // 50}/ledger_{number}.py", MODULE.format(number)
        stream.append(f"M 100644 inline {path}\ndata {len(text)}\n{text}\n")
    git(folder.parent, "init", "-q", "--bare", "-b", "main", folder)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input="".join(stream).encode(), check=True)
    return folder


def land_all(project, pause=0.05):
    """Approves each task as it comes. It asks for little, since answering counts as the server's cost."""
    person, stage = project.person, f"/api/stages/{project.stage(5)['id']}"
    tasks = partial(person.items, "/api/tasks", iteration_id=project.iteration_id)
    moved = time.monotonic()
    while person.get(stage)["status"] != "in_review":
        for task in tasks(status="in_review"):
            # Refused if a rebase has replaced the commit meanwhile; the next round has the new one.
            person.http.post(f"/api/tasks/{task['id']}/review", json={"verdict": "approve", "commit": task["commit"]})
            moved = time.monotonic()
        if time.monotonic() - moved > STUCK_SECONDS:
            sys.exit(f"Nothing came to review. Failures: {[task['error'] for task in tasks(status='failed')]}")
        time.sleep(pause)


def timed_command(environment, *words, folder=None):
    """Runs `gatecrew`; gives its wall and CPU seconds, and the ended process."""
    began, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    ended = subprocess.run(
        [GATECREW, *words], env=environment, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    wall, after = time.monotonic() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, ended
