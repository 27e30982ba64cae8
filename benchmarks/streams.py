"""How soon a change reaches 200 open event streams: `.venv/bin/python benchmarks/streams.py`.

The time runs from sending the request that makes the change. The streams are of 20 members, with ten tokens each.
"""

import asyncio
import json
import time

from measuring import cpu_seconds, new_server, percentile, raw_request

PEOPLE, STREAMS_EACH, CHANGES, PAUSE_SECONDS = 20, 10, 40, 0.03


async def open_stream(port, token):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(raw_request("GET", "/api/events/stream", token))
    await reader.readuntil(b"event: ready")
    return reader, writer


async def arrival(reader, event_type):
    await reader.readuntil(f'"type":"{event_type}"'.encode())
    return time.perf_counter()


async def delays_of(port, streams, event_type, requests):
    delays = []
    for request in requests:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
        arrivals = asyncio.gather(*(arrival(reader, event_type) for reader, _ in streams))
        await asyncio.sleep(PAUSE_SECONDS)
        began = time.perf_counter()
        writer.write(request)
        delays += [arrived - began for arrived in await asyncio.wait_for(arrivals, 30)]
        writer.close()
    return delays


async def measure(admin, project, members, tokens):
    def requests(method, path, bodies):
        return [raw_request(method, path, admin.token, json.dumps(body)) for body in bodies]

    names = [{"name": f"Name {number}"} for number in range(CHANGES)]
    roles = [{"username": members[number % PEOPLE].username, "role": "reviewer"} for number in range(CHANGES)]
    changes = {
        "A project is renamed": ("project.renamed", requests("PATCH", project.path, names)),
        "A member's role is set": ("member.set", requests("PUT", f"{project.path}/members", roles)),
    }
    streams = [await open_stream(admin.server.port, token) for token in tokens]
    print(f"{f'{len(streams)} streams':<26}{'p50 ms':>9}{'p99 ms':>9}{'CPU ms/change':>15}")
    for name, change in changes.items():
        before = cpu_seconds(admin.server)
        delays = await delays_of(admin.server.port, streams, *change)
        p50, p99 = (1000 * percentile(delays, share) for share in (0.5, 0.99))
        print(f"{name:<26}{p50:9.1f}{p99:9.1f}{1000 * (cpu_seconds(admin.server) - before) / CHANGES:15.1f}")
    for _, writer in streams:
        writer.close()


def main():
    with new_server() as (admin, _):
        project, members = admin.new_project(), [admin.new_member() for _ in range(PEOPLE)]
        for member in members:
            admin.put(f"{project.path}/members", username=member.username, role="viewer")
        admin.patch(project.path, name="Warm")
        tokens = [each.post("/api/tokens", name="Stream")["token"] for each in members for _ in range(STREAMS_EACH)]
        asyncio.run(measure(admin, project, members, tokens))


if __name__ == "__main__":
    main()
