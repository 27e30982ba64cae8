"""How long tasks take to land, each sandboxed, checked, reviewed and merged."""

import time

from driving import land_all
from measuring import cpu_seconds, new_server

from support.model import does, planned, tool

CHECK = "python3 -B -S -c pass"


def independent(count):
    return [planned(f"T{number}") for number in range(count)]


def script(model, tasks, *, calls, latency):
    """Each task takes `calls` model calls; they and the review of its commit take `latency` seconds each."""

    def slowly(call):
        return lambda _: time.sleep(latency) or does(call)

    model.plan = tasks
    for key in (task["key"] for task in tasks):
        writing = (tool("write_file", path=f"{key}.py", content=f"TURN = {turn}\n") for turn in range(calls - 1))
        model.on("task", key, *map(slowly, [*writing, tool("finish", summary="Done.")]))
        model.on("review", key, slowly(tool("submit_review", verdict="pass", findings=[])))


def run(tasks, *, calls=2, latency=0, slots=16):
    """Seconds since the server's start, seconds of the coding stage, and the server's CPU seconds in that stage."""
    began = time.monotonic()
    with new_server("--slots", str(slots)) as (admin, model):
        script(model, tasks, calls=calls, latency=latency)
        project = admin.new_project(CHECK).reach(5)
        coding, spent = time.monotonic(), cpu_seconds(admin.server)
        project.start(5)
        land_all(project)
        ended = time.monotonic()
        return ended - began, ended - coding, cpu_seconds(admin.server) - spent


def main():
    whole, coding, _ = run(independent(12), latency=1)
    print(f"12 tasks of two 1 s calls: {whole:.2f} s from a first start, {coding:.2f} s of it coding", flush=True)
    for count in (30, 300):
        _, coding, cpu = run(independent(count))
        print(
            f"{count} tasks, instant model: {1000 * coding / count:.0f} ms each, "
            f"{1000 * cpu / count:.0f} ms of the server's CPU",
            flush=True,
        )
    # The chain comes last in the plan, and is as long as all the work divided by the slots: it has to start at once.
    chain = [planned(f"C{number}", *([f"C{number - 1}"] if number else [])) for number in range(5)]
    _, coding, _ = run(independent(35) + chain, calls=4, latency=1, slots=8)
    print(f"40 tasks of 4 s on 8 slots: {coding:.1f} s, {coding / 20:.2f} x the lower bound of 20 s")


if __name__ == "__main__":
    main()
