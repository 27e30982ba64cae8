"""What a large repository costs, with a model that answers at once. It prints figures and asserts nothing.

python benchmarks/large_repository.py [--files 20000] [--tasks 40] [--slots N]
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.model import ScriptedModel, planned
from support.people import Person, Project, git
from support.server import Server, eventually

BRIEF = "Make `settle_invoice_1234` round to whole cents."
MODULE = '''"""Invoices of ledger {0}."""


class Ledger{0}:
    def total(self, invoices):
        return sum(settle_invoice_{0}(invoice) for invoice in invoices)


def settle_invoice_{0}(invoice):
    return invoice.amount * {0} / 100
'''


def generate(folder: Path, files: int) -> None:
    """Packed, as after a clone, with 50 files in each folder."""
    stream = ["commit refs/heads/main\ncommitter Benchmark <benchmark@example.com> 0 +0000\ndata 6\nStart\n"]
    for number in range(files):
        path, text = f"area_{number // 1000}/part_{number // 50}/ledger_{number}.py", MODULE.format(number)
        stream.append(f"M 100644 inline {path}\ndata {len(text)}\n{text}\n")
    git(folder.parent, "init", "-q", "--bare", "-b", "main", folder)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input="".join(stream).encode(), check=True)


def cpu_seconds(server: Server) -> float:
    """Of the server and of the programs that it has waited for. Linux only."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def measuring(label: str, server: Server, count: int = 1) -> Iterator[None]:
    began, spent = time.monotonic(), cpu_seconds(server)
    yield
    wall, cpu = (time.monotonic() - began) / count, (cpu_seconds(server) - spent) / count
    print(f"{label:44} {wall:7.2f} s  {cpu:7.2f} s of CPU", flush=True)


def land_all(project: Project) -> None:
    """Asks seldom, since answering counts as the server's cost."""
    while unlanded := [task for task in project.tasks().values() if task["status"] != "merged"]:
        for task in unlanded:
            if task["status"] == "failed":
                sys.exit(task["error"])
            if task["status"] == "in_review":
                project.person.post(f"/api/tasks/{task['id']}/review", verdict="approve", commit=task["commit"])
        time.sleep(0.5)


def measure(server: Server, model: ScriptedModel, origin: Path, tasks: int) -> None:
    admin = Person(server)
    model.plan = [planned(f"T{number}", requirements=()) for number in range(1, tasks + 1)]
    with measuring("Import to first model call", server):
        project = admin.new_project(brief=BRIEF, repository=str(origin), track="short")
        project.start(4)
        eventually(lambda: model.asked("plan"))
    project.stage(4, "in_review")
    with measuring(f"Per task, all {tasks} from approval to landing", server, tasks):
        with measuring("Approved plan to first task's model call", server):
            project.approve(4, start_next=True)
            eventually(lambda: model.asked("task"), seconds=600)
        land_all(project)
    with measuring(f"Per task, {tasks} more in warm workspaces", server, tasks):
        for number in range(tasks):
            admin.post("/api/tasks", iteration_id=project.iteration_id, title=f"Write file {number}")
        land_all(project)
    for purpose in ("plan", "task"):
        print(f"{f'Longest {purpose} prompt':44} {max(len(each.text) for each in model.asked(purpose)):7,} characters")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=20_000)
    parser.add_argument("--tasks", type=int, default=40)
    parser.add_argument("--slots", help="Default: the server's.")
    options = parser.parse_args()
    print(f"{options.files:,} files, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with TemporaryDirectory() as temporary, ExitStack() as running:
        folder, model = Path(temporary), ScriptedModel()
        running.callback(model.close)
        generate(folder / "origin.git", options.files)
        server = Server(folder, model, *(("--slots", options.slots) if options.slots else ()))
        running.callback(server.kill)
        measure(server, model, folder / "origin.git", options.tasks)


if __name__ == "__main__":
    main()
