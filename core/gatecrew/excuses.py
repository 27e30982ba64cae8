"""Where a quarantined test's failure can be excused without hiding anything else."""

import json
import re
from contextlib import suppress

_ONE_COMMAND = re.compile(r"[^&;|\n`]*")
_RUNNER = re.compile(
    r"(\w+=\S*\s+)*((uv|poetry|pdm) run\s+|npx\s+|\S*python[\d.]*(\s+-\w)*\s+-m\s+)?"
    r"\S*\b(pytest|unittest|vitest|jest|mocha|gotestsum|node\s+--test)(\s.*)?"
)
_PACKAGE_SCRIPT = re.compile(r"(?:npm|pnpm|yarn)\s+(?:run\s+)?([\w:-]+)(\s.*)?")
_FAILS_FAST = re.compile(r"\s(-[a-z]*x[a-z]*|-f|-b|--exitfirst|--maxfail|--bail|--fail-?fast|--stepwise|--sw)\b")


def runs_to_the_end(command: str, package_json: bytes) -> bool:
    """True for one call of a test runner. In a script or a chain, the failure would keep later steps from running."""
    if script := _PACKAGE_SCRIPT.fullmatch(command):
        with suppress(ValueError, KeyError, TypeError):
            scripts = json.loads(package_json)["scripts"]
            command = "" if f"post{script[1]}" in scripts else f"{scripts[script[1]]}{script[2] or ''}"
    return bool(_ONE_COMMAND.fullmatch(command) and _RUNNER.fullmatch(command) and not _FAILS_FAST.search(command))
