"""The files that say what a project depends on."""

import re

LOCK_FILES = frozenset(
    {
        *("package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock"),
        *("uv.lock", "poetry.lock", "Pipfile.lock", "pdm.lock"),
        *("Cargo.lock", "go.sum", "Gemfile.lock", "composer.lock"),
    }
)
_MANIFEST = re.compile(
    r"(^|/)(package\.json|pnpm-workspace\.yaml|\.npmrc|\.yarnrc(\.yml)?|pyproject\.toml|setup\.(py|cfg)|Pipfile"
    r"|[^/]*(requirements|constraints)[^/]*\.(txt|in)|requirements/[^/]+\.(txt|in)|\.python-version"
    r"|Cargo\.toml|go\.mod|Gemfile|composer\.json|pom\.xml|build\.gradle(\.kts)?)$"
)


def is_lock_file(path: str) -> bool:
    return path.rpartition("/")[2] in LOCK_FILES


def names_dependencies(path: str) -> bool:
    return is_lock_file(path) or bool(_MANIFEST.search(path))
