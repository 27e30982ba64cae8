"""What forks of `gatecrew` start with. Nothing here may read the environment, which each fork is given later."""

import gc
from importlib import import_module

from sqlalchemy.orm import configure_mappers

gc.disable()
for name in (
    "gatecrew_cli.main",
    "gatecrew_cli.processes",
    "gatecrew_cli.separate_worker",
    "gatecrew_dispatcher.service",
    "gatecrew_dispatcher.roles.endpoints",
    "gatecrew_dispatcher.tool_servers.client",
    "alembic.command",
    "alembic.config",
    "anyio._backends._asyncio",
    "celery.worker.consumer",
    "git",
    "httpcore2",
    "kombu.transport.redis",
    "psycopg",
    "pydantic.plugin._loader",
    "rich.markdown",
    "rich.syntax",
    "rich.table",
    "sqlalchemy.dialects.postgresql",
    "typer._adapters",
):
    import_module(name)
configure_mappers()
# Each test makes users of its own, and a real hash is slow by design.
import_module("gatecrew_dispatcher.users.passwords")._ARGON2.update(argon2__memory_cost=8, argon2__time_cost=1)
gc.freeze()
gc.enable()
