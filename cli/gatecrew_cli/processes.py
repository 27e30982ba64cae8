"""Starting the parts: the dispatcher with its embedded worker, and a separate worker."""

import gc
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from gatecrew.errors import GatecrewError
from gatecrew.jobs.broker import IN_PROCESS
from gatecrew.logs import start_logging
from gatecrew.settings import CommonSettings, load_settings
from gatecrew.tracing.spans import start_tracing
from gatecrew_cli.collector import collect_for_the_long_run
from gatecrew_worker.preview_host import PreviewHost
from gatecrew_worker.service import Worker
from gatecrew_worker.settings import WorkerSettings, sandbox_for

if TYPE_CHECKING:
    from gatecrew_dispatcher.web.server import Server


def start_logs_and_traces(level: int = logging.INFO) -> None:
    # A throwaway server sets these two itself, and should not stumble over what the environment holds.
    settings = load_settings(CommonSettings, broker_url=IN_PROCESS, worker_token=None)
    start_logging(settings.log_format, level)
    start_tracing(settings.traces)


@contextmanager
def dispatcher(
    *, host: str, port: int, slots: int, on_ready: Callable[[str, str | None], None], **given: Any
) -> Iterator[tuple["Server", socket.socket]]:
    """All but the HTTP loop, which the caller runs. `on_ready` gets the URL, and the set-up link if one is due."""
    gc.disable()  # Until it is ready: start-up makes next to no garbage.
    from sqlalchemy.exc import DBAPIError

    from gatecrew_dispatcher.previews.service import Previews
    from gatecrew_dispatcher.service import Service
    from gatecrew_dispatcher.settings import Settings

    settings, worker_settings = load_settings(Settings, **given), load_settings(WorkerSettings, **given)
    sandbox = sandbox_for(worker_settings) if slots else None
    with ExitStack() as running:
        listener = running.enter_context(_bound(host, port))
        port = listener.getsockname()[1]
        try:
            service = Service(settings, f"{socket.gethostname()}:{host}:{port}")
        except (DBAPIError, OSError) as error:
            cause = " ".join(str(getattr(error, "orig", error)).split())
            raise GatecrewError(
                f"The data cannot be opened: {cause}.", "Check GATECREW_HOME and GATECREW_DATABASE_URL."
            ) from None
        running.callback(service.stop)
        if sandbox:
            worker = Worker(worker_settings, sandbox, service.desk, service.desk, name=service.worker_name, slots=slots)
            worker.start()
            running.callback(worker.stop)
            forget = worker.performer.forget
            service.runtime.listen("deleted", lambda project_id: forget(service.runtime.repository(project_id)))
        preview_host = PreviewHost(worker_settings, name=service.worker_name, slots=settings.preview_slots)
        previews = Previews(service.runtime, preview_host, listener)
        running.callback(previews.close)
        url = f"http://{'127.0.0.1' if host in ('0.0.0.0', '::') else f'[{host}]' if ':' in host else host}:{port}"
        service.runtime.origin = settings.public_url or url
        service.start()

        def ready() -> None:
            collect_for_the_long_run()
            setup_link = f"{service.runtime.origin}/setup#{service.runtime.keys.setup_token}"
            on_ready(url, setup_link if service.needs_admin else None)

        yield service.http_server(ready, previews), listener


def _bound(host: str, port: int) -> socket.socket:
    """Bound first, so that a second server stops before it touches any data. It listens once it is ready."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError as error:
        raise GatecrewError(
            f"Cannot listen on {host}:{port}: {error.strerror}.", "Choose another with --host or --port."
        ) from None
    return listener
