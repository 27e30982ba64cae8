"""Times the command line on a small and a large project, slowest first.

Left out: what serves, waits for a person or needs another service, such as `watch`, `review` and `pull-request`.
"""

import shlex

from driving import generate_repository, timed_command
from measuring import cpu_seconds, new_server

from support.model import Answer, planned
from support.server import eventually

SIZES = {"small": (20, 10), "large": (20_000, 500)}
"""Files in the repository, and tasks."""
# In an order in which each finds what it needs.
COMMANDS = """
use Greeter; status; inbox; show 3; show T1; diff T1; steps T1; approve T1; show T2; reject T2 -m Again; checkpoints
requirements; events; usage; readiness; clone checkout; backup backup.zip --without-key; doctor
project list; project checks; project propose; project services; project variables; project run; project quarantine
project members; project releases; project commits; project ls; project cat area_0/part_0/ledger_1.py
project export project.zip; project sync; project max-tier 3
iteration list; upload list; proposal list; preview list; webhook list
task list; task add Another; task priority W1 critical; task edit W1 --title Renamed; task cancel W2
provider list; provider kinds; model list; model assignments; model roles; budget list; budget estimate
notify list; notify events; role list; user list; user me; token create Script; token list; workers list; workers pair
iteration pause; iteration resume; rollback 3 --yes
project rename Renamed; project archive; project restore; project import project.zip; create Other Greets
"""


def prepare(admin, model, files, tasks):
    """One task has landed, two are in review, and the rest wait for one whose agent is at work."""
    model.plan = [planned(key) for key in ("T0", "T1", "T2", "T3")]
    model.plan += [planned(f"W{number}", "T3") for number in range(tasks - len(model.plan))]
    model.on("task", "T3", Answer("Thinking.", hold=model.hold()))
    origin = generate_repository(admin.server.folder / "origin.git", files)
    project = admin.new_project(repository=str(origin)).coding()
    project.land("T0")
    eventually(lambda: {"T1", "T2"} <= {key for key, task in project.tasks().items() if task["status"] == "in_review"})


def measure(files, tasks):
    with new_server() as (admin, model):
        server, times = admin.server, {}
        prepare(admin, model, files, tasks)
        signed_in = {"GATECREW_URL": server.url, "GATECREW_TOKEN": admin.token}
        environment = server.environment | signed_in
        for command in map(str.strip, COMMANDS.strip().replace("\n", ";").split(";")):
            before = cpu_seconds(server)
            wall, cpu, ended = timed_command(environment, *shlex.split(command), folder=server.folder)
            if ended.returncode:
                print(f"`{command}` failed, so its time means little: {' '.join(ended.stderr.split())}", flush=True)
            times[command] = wall, cpu, cpu_seconds(server) - before
        return times


def main():
    small, large = (measure(*size) for size in SIZES.values())
    print("Seconds: on the clock, of the command's CPU, of the server's.")
    print(" " * 40 + "".join(f"{name:>22}" for name in SIZES))
    for command in sorted(large, key=large.get, reverse=True):
        rows = ("{:10.2f}{:6.2f}{:6.2f}".format(*times[command]) for times in (small, large))
        print(f"{command:<40}{''.join(rows)}")


if __name__ == "__main__":
    main()
