"""Which files a set-up command's result depends on."""

import re
from collections.abc import Callable, Iterable, Mapping

from gatecrew.manifests import is_lock_file, names_dependencies

_DEPENDENCIES_ONLY = re.compile(
    r"""(\w+=\S*\s+)*(
        \S*python[\d.]*\s+-m\s+(venv|ensurepip)\b.* | (uv\s+venv|virtualenv)\b.* | (\.|source)\s+\S*activate | cd\s+\S+
      | (\S*python[\d.]*\s+-m\s+pip|\S*pip[\d.]*|\S*uv\s+pip)\s+install\b(?P<pip>.*)
      | \S*(uv\s+sync|(poetry|pdm|pipenv)\s+(install|sync))\b(?!.*--no-editable).*
      | (npm\s+(ci|install|i)|(corepack\s+)?(pnpm|yarn|bun)\s+(install|i)|yarn)(\s+-.*)?
      | go\s+mod\s+download\b.* | cargo\s+fetch\b.* | (bundle|composer)\s+install\b.*
    )""",
    re.VERBOSE,
)
_COPIES_LOCAL_CODE = re.compile(r"""(?<!-e)(?<!-r)(?<!-c)(?<!--editable)(?<!--python)\s+['"]?(\.|[\w-]+/)""")
_LOCAL_DEPENDENCY = re.compile(rb"""^\s*(\.|[\w-]+/)|[@" ]file:|[{,]\s*path\s*=""", re.MULTILINE)
_DEPENDENCY_FOLDER = re.compile(
    r"(^|/)(\.?venv[\w.-]*|env|node_modules|vendor|\.yarn|\.gomod|\.cargo-home|\.bundle|.*\.egg-info)$"
    r"|/_version\.py$"  # Written by build back ends that take the version from git.
)
# The project's own install scripts can generate anything into node_modules. Husky's only adds git hooks.
_INSTALL_SCRIPT = re.compile(rb'"((pre|post)?install|prepare)"\s*:\s*"(?!husky( install)?")|"@prisma/client"')
_INCLUDE = re.compile(rb"^\s*(-r|-c|--requirement|--constraint)\b", re.MULTILINE)
_FROZEN = ((r"\bnpm ci\b", "npm install"), ("--frozen-lockfile", "--no-frozen-lockfile"), (r" --(locked|frozen)\b", ""))


def inputs_of(command: str, files: Mapping[str, str], read: Callable[[list[str]], Iterable[bytes]]) -> dict[str, str]:
    """A command that may build or copy the project's own code depends on all of it, or checks would test old code."""
    for part in re.split(r"&&|[;\n]", command.strip()):
        known = _DEPENDENCIES_ONLY.fullmatch(part.strip())
        if not known or _COPIES_LOCAL_CODE.search(known["pip"] or ""):
            return dict(files)
    named = set(re.findall(r"[\w.-]+", command))
    manifests = [path for path in files if names_dependencies(path) or path.rpartition("/")[2] in named]
    for manifest in read([files[path] for path in manifests if not is_lock_file(path)]):
        if _LOCAL_DEPENDENCY.search(manifest) or _INSTALL_SCRIPT.search(manifest):
            return dict(files)
        if _INCLUDE.search(manifest):
            # It may include further files, which may include others; all sit among the text files.
            named |= {path.rpartition("/")[2] for path in files if path.endswith((".txt", ".in"))}
    # An editable install lists the top-level packages that it found.
    packages = {path: "" for path in files if path.endswith("/__init__.py") and path.count("/") <= 2}
    return packages | {
        path: blob
        for path, blob in files.items()
        if names_dependencies(path) or path.endswith(".patch") or path.rpartition("/")[2] in named
    }


def only_dependencies(made: Iterable[str]) -> bool:
    """Whatever else set-up leaves, such as the output of a `prepare` script, was probably built from the code."""
    return all(is_lock_file(path) or _DEPENDENCY_FOLDER.search(path) for path in made)


def unlocked(command: str) -> str:
    """The same set-up, allowed to bring the lock file up to date."""
    for frozen, free in _FROZEN:
        command = re.sub(frozen, free, command)
    return command
