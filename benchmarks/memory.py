"""The server's resident memory while 32 agents are deep in their tasks. Their commands are processes of their own."""

import re
from pathlib import Path

from driving import land_all
from measuring import new_server

from support.model import does, planned, tool, writes
from support.people import repository_with
from support.server import eventually

AGENTS, READS, LINES = 32, 20, 200


def report(name, server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    now, peak = (int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024 for field in ("VmRSS", "VmHWM"))
    print(f"{name:<50}{now:5.0f} MiB, peak so far {peak:4.0f} MiB", flush=True)


def sources():
    lines = [f'value_{line} = scale("item {line}", {line})  # Step {line}.\n' for line in range(LINES)]
    return {f"part_{number}.py": f"# Part {number}\n{''.join(lines)}" for number in range(READS)}


def main():
    with new_server("--slots", str(AGENTS)) as (admin, model):
        server, files, hold = admin.server, sources(), model.hold()
        report("Idle", server)
        model.plan = [planned(f"T{number}") for number in range(AGENTS)]
        for key in (task["key"] for task in model.plan):
            reading = (does(tool("read_file", path=path)) for path in files)
            waiting = does(tool("run_command", command="true"), text="Now to try it.", hold=hold)
            model.on("task", key, *reading, waiting, writes({f"{key}.py": "DONE = True\n"}))
        project = admin.new_project(repository=str(repository_with(server.folder / "origin", files))).coding()
        eventually(lambda: len(model.asked("task")) >= AGENTS * (READS + 1), seconds=600)
        report(f"{AGENTS} agents in mid-call, {len(model.requests[-1].text) // 1000} kB of prompt each", server)
        hold.set()
        land_all(project)
        report("All landed", server)


if __name__ == "__main__":
    main()
