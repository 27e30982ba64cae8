"""Says what is within reach of whoever runs it, in a worker's container."""

import json
import os
import socket
from pathlib import Path


def works(attempt):
    try:
        attempt()
    except (OSError, KeyError):
        return False
    return True


def connect(host, port):
    socket.create_connection((host, int(port)), timeout=3).close()


def own_server():
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect(*server.getsockname())


attempts = {
    "token": Path("/run/secrets/GATECREW_WORKER_TOKEN").read_text,
    "broker password": Path("/run/secrets/GATECREW_BROKER_URL").read_text,
    "database password": Path("/run/secrets/GATECREW_DATABASE_URL").read_text,
    "broker": lambda: connect(os.environ["BROKER_ADDRESS"], 6379),
    "database": lambda: connect(os.environ["DATABASE_ADDRESS"], 5432),
    "own server": own_server,
    "test postgresql": lambda: connect(os.environ["PGHOST"], os.environ["PGPORT"]),
    "test redis": lambda: connect(os.environ["REDIS_HOST"], os.environ["REDIS_PORT"]),
}
print(json.dumps([name for name, attempt in attempts.items() if works(attempt)]))
