"""`gatecrew serve` and `gatecrew worker`."""

import signal
from contextlib import suppress
from typing import Annotated, Any

import typer

Slots = Annotated[int, typer.Option(min=0, max=1024, help="Agents that work at once.")]
Unconfined = Annotated[
    bool, typer.Option("--unconfined", help="Run agents' commands with no sandbox, with all your access.")
]


def sandbox_choice(unconfined: bool) -> dict[str, Any]:
    return {"sandbox": "none"} if unconfined else {}


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    slots: Slots = 16,
    unconfined: Unconfined = False,
) -> None:
    from gatecrew_cli import processes

    def announce(url: str, setup_link: str | None) -> None:
        typer.echo(f"Gatecrew is ready at {url}")
        if setup_link:
            typer.echo("To create the first admin, open this one-time link or pass it to `gatecrew setup`:")
            typer.echo(f"\n  {setup_link}\n")

    processes.configure_logging()
    # uvicorn raises the signal again once it has shut down, which must not cut the rest of the shutdown short.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    running = processes.dispatcher(host=host, port=port, slots=slots, on_ready=announce, **sandbox_choice(unconfined))
    with suppress(KeyboardInterrupt), running as (server, listener):
        server.run([listener])


def worker(
    dispatcher: Annotated[str, typer.Option(metavar="URL", help="The dispatcher's address.")],
    slots: Annotated[int, typer.Option(min=1, max=1024, help="Agents that work at once.")] = 16,
    name: Annotated[str | None, typer.Option(help="Shown in the list of workers. Default: the host's name.")] = None,
    unconfined: Unconfined = False,
) -> None:
    from gatecrew_cli import processes

    def announce(own_name: str) -> None:
        typer.echo(f"Worker {own_name} is ready with {slots} slots.")

    processes.configure_logging()
    processes.run_worker(url=dispatcher, slots=slots, name=name, on_ready=announce, **sandbox_choice(unconfined))
