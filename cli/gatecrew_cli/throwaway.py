"""A server in this process, on a free loopback port, that shares nothing with the user's own installation."""

import logging
import secrets
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gatecrew.errors import GatecrewError
from gatecrew.jobs.broker import IN_PROCESS
from gatecrew_cli import processes
from gatecrew_cli.client.api import Api


@contextmanager
def throwaway_server(home: Path, **given: Any) -> Iterator[Api]:
    """Gives the API, signed in as its admin."""
    processes.start_logs_and_traces(logging.ERROR)
    password, ready = secrets.token_urlsafe(), Future[str]()
    running = processes.dispatcher(
        host="127.0.0.1",
        port=0,
        slots=4,
        on_ready=lambda url, _: ready.set_result(url),
        home=home,
        workspaces=None,
        database_url="",
        broker_url=IN_PROCESS,
        worker_token=None,
        model="",
        oidc_issuer="",
        admin_password=password,
        **given,
    )
    with running as (server, listener), ThreadPoolExecutor(1) as thread:
        try:
            either: list[Future[Any]] = [ready, thread.submit(server.run, [listener])]
            wait(either, return_when=FIRST_COMPLETED)
            if not ready.done():
                raise GatecrewError(f"The server did not start ({either[1].exception()!r}).", "Run `gatecrew doctor`.")
            url = ready.result()
            session = Api(url).call("POST", "/auth/login", data={"username": "admin", "password": password})
            yield Api(url, session["access_token"])
        finally:
            server.should_exit = True
