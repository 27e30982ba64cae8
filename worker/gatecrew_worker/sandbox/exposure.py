"""Which of the machine's files a command may read."""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .toolchains import Toolchains, find_toolchains, without_detours

SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/sys/devices/system/cpu")
# /etc is listed by name: root owns its secrets, and so could read them even without capabilities.
SETTINGS = (
    *("alternatives", "ld.so.cache", "ld-musl-*", "passwd", "group", "hosts", "nsswitch.conf", "localtime"),
    *("os-release", "debian_version", "services", "protocols", "mime.types", "fonts", "crypto-policies"),
    *("ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "ca-certificates/extracted", "pki/ca-trust", "pki/java"),
    *("pki/tls/certs", "pki/tls/cert.pem", "pki/tls/openssl.cnf"),
    *("python3*", "java*", "maven/m2.conf", "maven/logging", "php", "R", "mono", "chromium.d"),
)
# Files at the top of a toolchain in which its package manager keeps tokens.
CREDENTIALS = (
    *("credentials", "credentials.toml", ".env", ".netrc", ".npmrc", "etc/npmrc", ".condarc", "condarc"),
    *("pip.conf", ".pypirc", "auth.json", ".git/config"),
)


@dataclass(frozen=True)
class View:
    readable: list[Path]
    """Real paths, none inside another."""
    aliases: dict[Path, Path]
    """Symlinks outside `readable` that lead into it."""
    hidden: list[Path]
    """Exceptions inside `readable`."""


class Exposure:
    """Worked out at the first command, so that start-up does not wait for it."""

    def __init__(self, private: Sequence[Path], readable: Sequence[Path]) -> None:
        self._private = [_real(path) for path in private]
        self.granted = [without_detours(path.absolute()) for path in readable]

    @cached_property
    def toolchains(self) -> Toolchains:
        return find_toolchains()

    @cached_property
    def view(self) -> View:
        settings = [path for pattern in SETTINGS for path in Path("/etc").glob(pattern)]
        wanted = [*map(Path, SYSTEM), *settings, *self.toolchains.roots, *self.granted]
        real = {path: _real(path) for path in wanted if self._permits(path)}
        readable = _outermost(real.values())
        links = _outermost(path for path in real if path != real[path] and not _inside(path, readable))
        secrets = [root / name for root in (*self.toolchains.roots, Path("/usr/local")) for name in CREDENTIALS]
        secrets += [path for folder in (*settings, Path("/usr/local/etc")) for path in _restricted(folder)]
        present = [_real(path) for path in secrets if os.access(path, os.F_OK) and path not in self.granted]
        hidden = _outermost(path for path in (*present, *self._private) if _inside(path, readable))
        return View(readable, {link: real[link] for link in links}, hidden)

    def admit(self, paths: Iterable[Path]) -> list[Path]:
        """Those of `paths` that one command needs beside the view, and may have."""
        return [
            path
            for path in _outermost(paths)
            if self._permits(path)
            and not _inside(path, [*self.view.readable, *self.view.aliases])
            and not any(private.is_relative_to(_real(path)) for private in self._private)
        ]

    def _permits(self, path: Path) -> bool:
        return os.access(path, os.R_OK) and not _inside(_real(path), self._private)


def _restricted(folder: Path) -> Iterator[Path]:
    """What not every user of the machine may read."""
    for parent, folders, files in os.walk(folder):
        for name in (*folders, *files):
            if not os.lstat(f"{parent}/{name}").st_mode & stat.S_IROTH:
                yield Path(parent, name)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _inside(path: Path, folders: Iterable[Path]) -> bool:
    parts = path.parts
    return any(parts[: len(folder.parts)] == folder.parts for folder in folders)


def _outermost(paths: Iterable[Path]) -> list[Path]:
    kept: list[Path] = []
    for path in sorted(set(paths)):
        if not _inside(path, kept[-1:]):
            kept.append(path)
    return kept
