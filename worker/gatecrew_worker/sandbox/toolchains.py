"""Finds the installations behind PATH. With only its `bin`, an interpreter breaks or silently becomes another."""

import os
import pwd
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# Version managers whose shims need the whole tree, and the variable that finds it under another HOME.
MANAGERS = {
    ".pyenv": "PYENV_ROOT",
    ".rbenv": "RBENV_ROOT",
    ".nodenv": "NODENV_ROOT",
    ".goenv": "GOENV_ROOT",
    ".nvm": "NVM_DIR",
    ".asdf": "ASDF_DATA_DIR",
    ".volta": "VOLTA_HOME",
    ".sdkman": "SDKMAN_DIR",
    "mise": "MISE_DATA_DIR",
}
LOCATIONS = ("RUSTUP_HOME", "JAVA_HOME", "GOROOT", "DOTNET_ROOT", *MANAGERS.values())
SELECTIONS = ("PYENV_VERSION", "RBENV_VERSION", "NODENV_VERSION", "RUSTUP_TOOLCHAIN")
# What tells an installation from a project that happens to have a `bin`.
MARKERS = ("pyvenv.cfg", "conda-meta", "shims", "Cellar", "pkg/tool", "lib/modules", "lib/rustlib", "include/node")
DISTRIBUTION = {Path("/usr/bin"), Path("/usr/sbin"), Path("/bin"), Path("/sbin")}


@dataclass(frozen=True)
class Toolchains:
    roots: list[Path]
    variables: dict[str, str]


def find_toolchains() -> Toolchains:
    entries = [without_detours(Path(entry)) for entry in dict.fromkeys(os.get_exec_path()) if entry.startswith("/")]
    variables = {name: os.environ[name] for name in (*LOCATIONS, *SELECTIONS) if os.environ.get(name)}
    variables |= {name: str(without_detours(Path(variables[name]))) for name in LOCATIONS if name in variables}
    variables["PATH"] = os.pathsep.join(map(str, entries))
    folders: list[Path] = []
    for entry in entries:
        with suppress(OSError):
            if entry.resolve() not in DISTRIBUTION:
                folders += [entry, *_link_targets(entry)]
    # Our own interpreter opens the way to the package proxy from inside the sandbox.
    folders.append(Path(sys.executable).resolve().parent)
    roots: list[Path] = []
    for folder in dict.fromkeys(folders):
        with suppress(OSError):
            roots.extend(_installation(folder, variables))
    roots += [Path(variables[name]) for name in LOCATIONS if name in variables]
    shared = _shared_folders()
    return Toolchains([root for root in roots if root.is_absolute() and not _is_shared(root, shared)], variables)


def without_detours(path: Path) -> Path:
    """A `..` may lead through a folder that commands do not see."""
    return path.resolve() if ".." in path.parts and path.is_absolute() else path


def _link_targets(folder: Path) -> Iterator[Path]:
    """Where the programs in a folder really are, as with ~/.local/bin/python3 or a virtual environment's."""
    with os.scandir(folder) as programs:
        links = [Path(program) for program in programs if program.is_symlink() and program.is_file()]
    for link in links:
        for target in (Path(os.path.normpath(folder / link.readlink())), link.resolve()):
            yield target.parent if target.parent.name == "bin" else target


def _installation(folder: Path, variables: dict[str, str]) -> Iterator[Path]:
    yield folder
    for parent in folder.parents:
        if parent.name in MANAGERS:
            variables.setdefault(MANAGERS[parent.name], str(parent))
            yield parent
    if folder.name not in ("bin", "sbin", "shims", "condabin"):
        return
    prefix = folder.parent
    if prefix.name == ".cargo" and (rustup := prefix.with_name(".rustup")).is_dir():
        variables.setdefault("RUSTUP_HOME", str(rustup))
    if any((prefix / marker).exists() for marker in MARKERS) or any(prefix.glob("lib/python3*/os.py")):
        yield prefix
    yield from (prefix / "lib", prefix / "libexec")
    if (settings := prefix / "pyvenv.cfg").is_file():
        for line in settings.read_text(errors="replace").splitlines():
            key, _, value = line.partition("=")
            if key.strip() == "home" and (base := without_detours(Path(value.strip()))) != folder:
                yield from _installation(base, variables)


def _shared_folders() -> set[Path]:
    homes = {Path("/root"), Path(os.environ.get("HOME", "/"))}
    with suppress(KeyError):
        homes.add(Path(pwd.getpwuid(os.getuid()).pw_dir))
    folders = {*homes, *map(Path, ("/home", "/tmp", "/var/tmp", "/etc", "/run", "/opt", "/proc", "/dev"))}
    return {shared for folder in folders for shared in (folder.resolve(), *folder.resolve().parents)}


def _is_shared(root: Path, shared: set[Path]) -> bool:
    """Whether a folder holds more than a toolchain, whatever PATH says."""
    real = Path(os.path.realpath(root))
    return real in shared or real.parent == Path("/home") or real.name in (".local", ".config", ".cache")
