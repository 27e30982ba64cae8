"""Finding plug-ins by their entry points. None is imported until it is used or listed."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from typing import Any, Literal

from gatecrew.errors import GatecrewError, InvalidInput
from gatecrew.frozen import Frozen
from gatecrew.plugins.protocols import ModelPlugin, RolePlugin, ToolPlugin
from gatecrew.text import one_line

log = logging.getLogger(__name__)
Kind = Literal["role", "model", "tool"]
_PROTOCOLS: dict[Kind, type] = {"role": RolePlugin, "model": ModelPlugin, "tool": ToolPlugin}


class PluginFault(GatecrewError):
    code = "plugin_failed"


class InstalledPlugin(Frozen):
    kind: Kind
    name: str
    package: str
    description: str = ""
    fault: str = ""
    """Why it cannot be loaded."""


def names_of(kind: Kind) -> list[str]:
    return sorted(entry_points(group=f"gatecrew.{kind}s").names)


def require_installed(kind: Kind, name: str, field: str) -> None:
    if name not in (names := names_of(kind)):
        remedy = f"Choose one of {', '.join(names)}." if names else "Install its package beside Gatecrew."
        raise InvalidInput(f"No {kind} plug-in {name!r} is installed.", remedy, field=field)


def load(kind: Kind, name: str) -> Any:
    found = list(entry_points(group=f"gatecrew.{kind}s", name=name))
    if len(found) != 1:
        cause = "is provided by several packages" if found else "is not installed where the job ran"
        raise PluginFault(f"The {kind} plug-in {name} {cause}.", "Install it once on the server and on each worker.")
    with blaming(kind, name):
        plugin = found[0].load()()
        if not isinstance(plugin, _PROTOCOLS[kind]):
            raise TypeError(f"{found[0].value} lacks a method of {_PROTOCOLS[kind].__name__}")
    return plugin


def installed() -> list[InstalledPlugin]:
    return [_described(kind, name) for kind in _PROTOCOLS for name in names_of(kind)]


@contextmanager
def blaming(kind: Kind, name: str, fault: type[GatecrewError] = PluginFault) -> Iterator[None]:
    try:
        yield
    except GatecrewError:
        raise
    except (Exception, SystemExit) as error:
        log.warning("The %s plug-in %s failed", kind, name, exc_info=True)
        cause = one_line(f"{type(error).__name__}: {error}", 500).rstrip(".")
        raise fault(f"The {kind} plug-in {name} failed with {cause}.", "Repair it, or stop using it.") from error


def _described(kind: Kind, name: str) -> InstalledPlugin:
    points = entry_points(group=f"gatecrew.{kind}s", name=name)
    package = ", ".join(f"{point.dist.name} {point.dist.version}" for point in points if point.dist)
    try:
        description = one_line((type(load(kind, name)).__doc__ or "").partition("\n\n")[0], 300)
    except GatecrewError as error:
        return InstalledPlugin(kind=kind, name=name, package=package, fault=error.message)
    return InstalledPlugin(kind=kind, name=name, package=package, description=description)
