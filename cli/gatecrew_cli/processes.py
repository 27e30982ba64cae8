"""Starting the parts: the dispatcher with its embedded worker, and a separate worker."""

import gc
import logging
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from importlib import import_module
from itertools import count
from threading import Event, Thread
from typing import TYPE_CHECKING, Any, TypeVar

from filelock import FileLock, Timeout
from pydantic import ValidationError

from gatecrew.errors import GatecrewError, InvalidInput
from gatecrew.git.command import require_recent_git
from gatecrew.jobs.broker import IN_PROCESS
from gatecrew.settings import CommonSettings
from gatecrew_worker.performer import sandbox_for
from gatecrew_worker.preview_host import PreviewHost
from gatecrew_worker.service import Worker
from gatecrew_worker.settings import WorkerSettings

if TYPE_CHECKING:
    from gatecrew_dispatcher.service import Server

AnySettings = TypeVar("AnySettings", bound=CommonSettings)
_SEPARATE_WORKERS = (
    "Give the dispatcher and its workers the same GATECREW_BROKER_URL (Redis) and GATECREW_WORKER_TOKEN."
)


def load_settings(kind: type[AnySettings], **given: Any) -> AnySettings:
    try:
        return kind(**{name: value for name, value in given.items() if name in kind.model_fields})
    except ValidationError as error:
        problems = (f"GATECREW_{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors())
        raise InvalidInput(" ".join(problems), "Correct or unset it.") from None


def configure_logging(level: int = logging.INFO) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for package in ("gatecrew", "gatecrew_dispatcher", "gatecrew_leader", "gatecrew_worker"):
        logging.getLogger(package).setLevel(level)


@contextmanager
def dispatcher(
    *, host: str, port: int, slots: int, on_ready: Callable[[str, str | None], None], **given: Any
) -> Iterator[tuple["Server", socket.socket]]:
    """All but the HTTP loop, which the caller runs. `on_ready` gets the URL, and the set-up link if one is due."""
    from sqlalchemy.exc import DBAPIError

    from gatecrew_dispatcher.previews.service import Previews
    from gatecrew_dispatcher.service import Service
    from gatecrew_dispatcher.settings import Settings

    settings, worker_settings = load_settings(Settings, **given), load_settings(WorkerSettings, **given)
    if not slots and not (settings.worker_token and settings.broker_url != IN_PROCESS):
        raise InvalidInput("With --slots 0 only separate workers can do tasks.", _SEPARATE_WORKERS)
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
            service.runtime.listen("deleted", lambda project_id: worker.forget(service.runtime.repository(project_id)))
        preview_host = PreviewHost(worker_settings, name=service.worker_name, slots=settings.preview_slots)
        previews = Previews(service.runtime, preview_host, listener)
        running.callback(previews.close)
        service.start()
        url = f"http://{'127.0.0.1' if host in ('0.0.0.0', '::') else f'[{host}]' if ':' in host else host}:{port}"

        def ready() -> None:
            gc.freeze()  # What start-up made lives for good, and need not be scanned again and again.
            on_ready(url, f"{url}/setup#{service.runtime.keys.setup_token}" if service.needs_admin else None)
            Thread(target=import_module, args=("openai",), daemon=True).start()

        yield service.http_server(ready, previews), listener


def run_worker(*, url: str, slots: int, name: str | None, on_ready: Callable[[str], None], **given: Any) -> None:
    from gatecrew_worker.remote import RemoteDispatcher

    require_recent_git()
    settings = load_settings(WorkerSettings, **given)
    if not settings.worker_token or settings.broker_url == IN_PROCESS:
        raise InvalidInput("A separate worker needs the dispatcher's broker and worker token.", _SEPARATE_WORKERS)
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _own_name(settings, name or socket.gethostname()) as own:
        remote = RemoteDispatcher(url, settings.worker_token.get_secret_value(), settings.home / "mirrors")
        worker = Worker(settings, sandbox_for(settings), remote, remote, name=own, slots=slots)
        closing = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: closing.set())
        worker.start()
        on_ready(own)
        closing.wait()
        worker.stop()


@contextmanager
def _own_name(settings: WorkerSettings, name: str) -> Iterator[str]:
    """Unique among running workers, and the same after a restart, so that workspaces are reused and do not pile up."""
    for number in count(1):
        lock = FileLock(settings.home / f"worker-{number}.lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            continue
        try:
            yield f"{name}-{sha256(lock.lock_file.encode()).hexdigest()[:6]}"
        finally:
            lock.release()
        return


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
