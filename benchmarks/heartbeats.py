"""Heartbeats of 500 separate workers over HTTP: `.venv/bin/python benchmarks/heartbeats.py`.

Each holds a job and sends a piece of live text with every beat. The first run is long enough to renew every lease.
"""

import asyncio
import re
import secrets
import time

from measuring import cpu_seconds, new_server, percentile, raw_request

# isort: split
from gatecrew.jobs.dispatcher import Heartbeat, Identity, Live
from support.model import planned
from support.people import Person
from support.workers import WORKER_TOKEN

WORKERS = 500
# The pause between one worker's beats, and the length of the run.
RUNS = {"2,000 a second": (WORKERS / 2000, 10), "As fast as answered": (0, 3)}


def heartbeat_of_a_new_worker(anyone):
    secret = secrets.token_hex(32)
    name = anyone.post("/api/worker/enrolments", name="worker", secret=secret, token=WORKER_TOKEN)
    identity = Identity(
        name=name, slots={"agents": 1}, sandbox="bubblewrap", programs=("git", "python3"), on_broker=False
    )
    claim = {"worker": identity.model_dump(), "queue": "agents"}
    job = anyone.call("POST", "/api/worker/claims", json=claim, headers={"Authorization": f"Bearer {secret}"})
    beat = Heartbeat(worker=identity, attempts={job["attempt_id"]: [Live(kind="text", text="A few more words. ")]})
    return raw_request("POST", "/api/worker/heartbeats", secret, beat.model_dump_json())


async def keep_beating(port, request, first, pause, end):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    due, waits = first, []
    while max(due, time.monotonic()) < end:
        await asyncio.sleep(due - time.monotonic())
        began = time.monotonic()
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        assert answer == b"[]", answer
        waits.append(time.monotonic() - began)
        due += pause
    writer.close()
    return waits


async def load(port, requests, pause, seconds):
    start = time.monotonic() + 0.3  # All have connected by then.
    workers = (
        keep_beating(port, request, start + pause * number / WORKERS, pause, start + seconds)
        for number, request in enumerate(requests)
    )
    waits = [wait for own in await asyncio.gather(*workers) for wait in own]
    return waits, time.monotonic() - start


def main():
    with new_server("--slots", "0", GATECREW_WORKER_TOKEN=WORKER_TOKEN) as (admin, model):
        server, model.plan = admin.server, [planned(f"T{number}") for number in range(1, WORKERS + 1)]
        admin.new_project().coding()
        anyone = Person(server, token="none")
        requests = [heartbeat_of_a_new_worker(anyone) for _ in range(WORKERS)]
        print(f"{f'{WORKERS} workers':<22}{'beats/s':>9}{'p50 ms':>9}{'p99 ms':>9}{'CPU ms/beat':>13}")
        for name, (pause, seconds) in RUNS.items():
            before = cpu_seconds(server)
            waits, taken = asyncio.run(load(server.port, requests, pause, seconds))
            p50, p99 = (1000 * percentile(waits, share) for share in (0.5, 0.99))
            cpu = 1000 * (cpu_seconds(server) - before) / len(waits)
            print(f"{name:<22}{len(waits) / taken:9.0f}{p50:9.1f}{p99:9.1f}{cpu:13.2f}")


if __name__ == "__main__":
    main()
