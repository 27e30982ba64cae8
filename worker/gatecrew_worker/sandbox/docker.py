"""The Docker sandbox: a container for each command, with the image's programs in place of the machine's."""

import json
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from threading import Thread
from typing import cast

import docker
from docker.errors import APIError, DockerException, ImageNotFound, NotFound
from docker.models.containers import Container
from docker.types import LogConfig, Mount
from docker.utils.socket import STDERR, SocketError, frames_iter

from . import tunnel
from .base import BaseSandbox, Launch, Running
from .bridge import open_bridge, proxy_variables
from .bubblewrap import HOME, WORKSPACE
from .container import ContainerSettings
from .exposure import Exposure, View
from .package_sources import PackageSources
from .protocol import SandboxError
from .toolchains import Toolchains

LABEL = "gatecrew.sandbox"
PROXY_PORT = 3128
SCRATCH = "exec,mode=1777"
LONGEST_LINE = 1 << 20


class ImageExposure(Exposure):
    """Nothing of the machine's, except what the settings grant."""

    toolchains = Toolchains([], {})
    view = View([], {}, [])


class Docker(BaseSandbox):
    name = "docker"
    links_installed = False

    def __init__(self, exposure: ImageExposure, sources: PackageSources, settings: ContainerSettings) -> None:
        super().__init__(exposure, sources)
        self._settings = settings

    @property
    def limits(self) -> str:
        return (
            f"Commands have only the programs of the image {self._settings.image}, {self._settings.memory_mb} MB of "
            "memory and no test services, and what set-up installed is read-only."
        )

    def view_of(self, workspace: Path) -> Path:
        return WORKSPACE

    def obstacle(self) -> str:
        try:
            self._engine.ping()
        except (DockerException, OSError):
            return "no Docker engine answers"
        return ""

    @contextmanager
    def start(self, launch: Launch) -> Iterator[Running]:
        if launch.input_fd is not None:
            raise SandboxError("Previews cannot run in the Docker sandbox.", "They need bubblewrap or Landlock.")
        try:
            with ExitStack() as stack:
                container = self._create(launch)
                stack.callback(_remove, container)
                streams = dict.fromkeys(("stdin", "stdout", "stderr", "stream"), 1)
                attached = cast(socket.SocketIO, container.attach_socket(params=streams))
                stack.callback(attached.close)
                line = stack.enter_context(socket.socket(fileno=os.dup(attached.fileno())))
                line.setblocking(True)
                stack.callback(_hang_up, line)
                container.start()
                yield _converse(stack, line, launch)
        except DockerException as error:
            cause = str(error.explanation if isinstance(error, APIError) else error).rstrip(".")
            raise SandboxError(
                f"Docker could not run a command in {self._settings.image}: {cause}.",
                "Check the engine and GATECREW_SANDBOX_IMAGE, which must have python3.",
            ) from error

    @cached_property
    def _engine(self) -> docker.DockerClient:
        return docker.from_env()

    @cached_property
    def _image(self) -> str:
        try:
            return str(self._engine.images.get(self._settings.image).id)
        except ImageNotFound:
            return str(self._engine.images.pull(self._settings.image).id)

    def _create(self, launch: Launch) -> Container:
        readable = [*self.exposure.admit(self.exposure.granted), *launch.readable]
        mounts = [
            *(_bind(path, path, read_only=True) for path in dict.fromkeys(readable)),
            _bind(launch.workspace, WORKSPACE, read_only=launch.read_only),
            *(_bind(original, WORKSPACE / place, read_only=True) for place, original in launch.installed.items()),
            *([_bind(launch.downloads, Path(HOME), read_only=False)] if launch.downloads else []),
        ]
        memory = f"{self._settings.memory_mb}m"
        return self._engine.containers.create(
            self._image,
            entrypoint=["python3", "-I", "-S", "-c", Path(tunnel.__file__).read_text()],
            working_dir=str(WORKSPACE / launch.folder),
            user=f"{os.getuid()}:{os.getgid()}",
            mounts=mounts,
            tmpfs=dict.fromkeys(["/tmp"] if launch.downloads else ["/tmp", HOME], SCRATCH),
            read_only=True,
            network_mode="none",
            cap_drop=["ALL"],
            security_opt=["no-new-privileges"],
            mem_limit=memory,
            memswap_limit=memory,
            nano_cpus=int(self._settings.cpus * 1e9),
            pids_limit=self._settings.processes,
            init=True,
            # Together these end and remove the container even when the worker is killed.
            stdin_open=True,
            auto_remove=True,
            log_config=LogConfig(type="none"),
            labels={LABEL: str(launch.workspace)},
        )


def _bind(source: Path, target: Path, *, read_only: bool) -> Mount:
    return Mount(str(target), str(source), type="bind", read_only=read_only)


def _converse(stack: ExitStack, line: socket.socket, launch: Launch) -> Running:
    proxy_port = None if launch.bridge_fd is None else open_bridge(os.dup(launch.bridge_fd))
    variables = {
        "HOME": HOME,
        "TMPDIR": "/tmp",
        **launch.variables,
        **(proxy_variables(PROXY_PORT) if proxy_port else {}),
    }
    plan = {"arguments": launch.argv[1:], "variables": variables, "proxy_port": proxy_port and PROXY_PORT}
    line.sendall(json.dumps(plan).encode() + b"\n")
    ended, ending = os.pipe()
    stack.callback(os.close, ended)
    running = Running(ended)
    # With descriptors of its own: it may still be writing output that nobody reads when the command is over.
    Thread(
        target=_listen, args=[line.dup(), os.dup(launch.output_fd), ending, proxy_port, running], daemon=True
    ).start()
    return running


def _listen(line: socket.socket, output_fd: int, ending_fd: int, proxy_port: int | None, running: Running) -> None:
    """A command can write to this line too, and gains nothing by it: every connection leads to the proxy."""
    near_end, opened = tunnel.Tunnel(line.sendall), set()
    with (
        suppress(OSError, ValueError, SocketError),
        os.fdopen(ending_fd, "wb"),
        line,
        os.fdopen(output_fd, "wb") as output,
    ):
        pending = b""
        for stream, chunk in frames_iter(line, tty=False):  # type: ignore[no-untyped-call]
            if stream == STDERR:
                output.write(chunk)
                output.flush()
                continue
            *lines, pending = (pending[-LONGEST_LINE:] + chunk).split(b"\n")
            for number, data in map(tunnel.parse, lines):
                if number == tunnel.EXIT:
                    running.exit_code = int(data)
                elif proxy_port and number not in opened:
                    opened.add(number)
                    near_end.add(number, socket.create_connection(("127.0.0.1", proxy_port)))
                near_end.deliver(number, data)
    near_end.close()


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _remove(container: Container) -> None:
    with suppress(NotFound):
        try:
            container.remove(force=True, v=True)
        except APIError as error:
            if error.status_code != 409:
                raise
            # The engine has begun to remove it.
            container.wait(condition="removed")
