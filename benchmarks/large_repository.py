"""What a large repository costs, with a model that answers at once. It prints figures and asserts nothing.

python benchmarks/large_repository.py [--files 20000] [--tasks 40] [--slots N]
"""

import argparse
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from driving import generate_repository, land_all

from support.model import ScriptedModel, planned
from support.people import Person
from support.server import Server, eventually

BRIEF = "Make `settle_invoice_1234` round to whole cents."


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
        land_all(project, pause=0.25)
    with measuring(f"Per task, {tasks} more in warm workspaces", server, tasks):
        for number in range(tasks):
            admin.post("/api/tasks", iteration_id=project.iteration_id, title=f"Write file {number}")
        land_all(project, pause=0.25)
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
        generate_repository(folder / "origin.git", options.files)
        server = Server(folder, model, *(("--slots", options.slots) if options.slots else ()))
        running.callback(server.kill)
        measure(server, model, folder / "origin.git", options.tasks)


if __name__ == "__main__":
    main()
