"""From starting the process to the first answer of /api/health."""

import statistics
import time

from driving import land_all, timed_command
from measuring import cpu_seconds, new_server

from support.model import planned

RUNS, TASKS = 5, 50


def report(name, runs):
    wall, cpu = (statistics.median(each) for each in zip(*runs, strict=True))
    print(f"{name:<34}{wall:6.2f} s {cpu:6.2f} s of CPU (medians of {len(runs)})", flush=True)


def restart(server):
    server.stop()
    began = time.monotonic()
    server.start()
    return time.monotonic() - began, cpu_seconds(server)


def first_start(server, number):
    server.environment["GATECREW_HOME"] = str(server.folder / f"empty-{number}")
    return restart(server)


def main():
    with new_server() as (admin, model):
        model.plan = [planned(f"T{number}") for number in range(TASKS)]
        land_all(admin.new_project().coding())
        report(f"Start with {TASKS} landed tasks", [restart(admin.server) for _ in range(RUNS)])
        report("First start, on an empty home", [first_start(admin.server, number) for number in range(RUNS)])
        report("gatecrew --help", [timed_command(admin.server.environment, "--help")[:2] for _ in range(RUNS)])


if __name__ == "__main__":
    main()
