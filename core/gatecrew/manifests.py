"""The files that say what a project depends on, and those that test it."""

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
_TEST_FILE = re.compile(r"(^|/)(tests?|__tests__|spec)/|(^|/)test_[^/]*$|[._-](test|spec)s?\.\w+$|Tests?\.\w+$")


def is_test_file(path: str) -> bool:
    return bool(_TEST_FILE.search(path))


def is_lock_file(path: str) -> bool:
    return path.rpartition("/")[2] in LOCK_FILES


def names_dependencies(path: str) -> bool:
    return is_lock_file(path) or bool(_MANIFEST.search(path))
