"""Inside a command's sandbox: starts the test services, and then becomes the command. They end with it.

This file's text is run as a program, so it imports only the standard library.
"""

import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

FAILED = 125
FAILURE = "gatecrew: cannot start the test service "
START_SECONDS = 60
HOST = "127.0.0.1"
# Nothing outlives the command, so nothing need be durable. Some sandboxes have no Unix sockets or /dev/shm.
POSTGRESQL = (
    *("unix_socket_directories=", "dynamic_shared_memory_type=mmap", "shared_buffers=32MB"),
    *("fsync=off", "synchronous_commit=off", "full_page_writes=off"),
)
# The browser's own sandbox cannot be made inside ours.
BROWSER = ("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--log-level=3")
BROWSER_NAMES = ("CHROME_BIN", "CHROME_PATH", "CHROMIUM_BIN", "PUPPETEER_EXECUTABLE_PATH")


def postgresql(folder: Path, program: str, template: str) -> dict[str, str]:
    data, port = shutil.copytree(template, folder / "data"), free_port()
    argv = [program, "-D", str(data), "-h", HOST, "-p", port, *(f"--{setting}" for setting in POSTGRESQL)]
    serve(argv, folder, lambda log: "ready to accept connections" in log)
    os.environ["PATH"] += f"{os.pathsep}{Path(program).parent}"
    login = dict.fromkeys(("PGUSER", "PGPASSWORD", "PGDATABASE"), "postgres")
    url = f"postgresql://postgres:postgres@{HOST}:{port}/postgres"
    return {"DATABASE_URL": url, "PGHOST": HOST, "PGPORT": port, **login}


def redis(folder: Path, program: str) -> dict[str, str]:
    port = free_port()
    argv = [program, "--bind", HOST, "--port", port, "--save", ""]
    serve(argv, folder, lambda log: "Ready to accept connections" in log)
    return {"REDIS_URL": f"redis://{HOST}:{port}/0", "REDIS_HOST": HOST, "REDIS_PORT": port}


def browser(folder: Path, program: str) -> dict[str, str]:
    launcher = folder / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([program, *BROWSER])} "$@"\n')
    launcher.chmod(0o755)
    (folder / "google-chrome").symlink_to(launcher)
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"
    return dict.fromkeys(BROWSER_NAMES, str(launcher))


def free_port() -> str:
    """Not the usual ones, since some sandboxes share the machine's port numbers."""
    with socket.create_server((HOST, 0)) as probe:
        return str(probe.getsockname()[1])


def serve(argv: list[str], folder: Path, is_ready: Callable[[str], bool]) -> None:
    log, deadline = folder / "log", time.monotonic() + START_SECONDS
    # Through a parent that leaves, or a command that waits for all its children would wait for the service.
    with log.open("wb") as sink:
        detached = ["/bin/sh", "-c", '("$@"; : >ended) &', "-", *argv]
        subprocess.run(detached, cwd=folder, env={"LC_ALL": "C"}, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink)
    while not is_ready(log.read_text(errors="replace")):
        if (folder / "ended").exists() or time.monotonic() > deadline:
            raise OSError(log.read_text(errors="replace")[-500:].strip() or "it did not get ready")
        time.sleep(0.005)


def main(services: dict[str, list[str]], argv: list[str]) -> None:
    starters: dict[str, Callable[..., dict[str, str]]] = {"postgresql": postgresql, "redis": redis, "browser": browser}
    for name, arguments in services.items():
        folder = Path(os.environ["TMPDIR"], f"gatecrew-{name}")
        try:
            folder.mkdir()
            for variable, value in starters[name](folder, *arguments).items():
                os.environ.setdefault(variable, value)
        except OSError as error:
            print(f"{FAILURE}{name}: {error}")
            sys.exit(FAILED)
    # Python ignores these, and the command would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(argv[0], argv)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]), sys.argv[2:])
