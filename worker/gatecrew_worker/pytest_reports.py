"""Has every run of pytest inside a check write a JUnit report, without the check's command asking for one."""

import re
import shlex
from pathlib import Path

from gatecrew.environment import Check

_ONE_RUN = re.compile(r"[\w=./ -]*\bpytest\b[^&;|\n`$]*")
_SIGNS = ("pytest.ini", "pyproject.toml", "setup.cfg", "setup.py", "tox.ini", "conftest.py", "requirements.txt")
# Each run would overwrite the last one's file, so they write into a pipe, from which each report is kept.
_COLLECTING = """\
mkfifo {pipe}
(while ((++number)) && cat {pipe} >{pipe}-$number.xml && [ ! -e {pipe}-ended ]; do :; done) 2>/dev/null &
collector=$!
bash -c {script}
status=$?
: >{pipe}-ended
while kill -0 $collector 2>/dev/null; do : 3<>{pipe}; sleep 0.002; done
exit $status
"""


def reporting(script: str, check: Check, files: Path, root: Path) -> tuple[str, str]:
    """The script to run, and pytest's option for it. `root` is where commands see the workspace's `files`."""
    may_run_pytest = "pytest" in script + check.setup_command or any(
        (files / check.folder / sign).exists() for sign in _SIGNS
    )
    if _ONE_RUN.fullmatch(script) or not may_run_pytest:
        return script, shlex.quote(f"--junitxml={root}/gatecrew-pytest.xml")
    pipe = f"{root}/.gatecrew-pytest"
    return _COLLECTING.format(pipe=shlex.quote(pipe), script=shlex.quote(script)), shlex.quote(f"--junitxml={pipe}")
