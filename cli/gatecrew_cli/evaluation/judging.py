"""Runs a case's hidden tests on a result, in the sandbox."""

import re
from pathlib import Path
from threading import Event

from gatecrew.text import one_line
from gatecrew_cli.evaluation.case import Case
from gatecrew_worker.sandbox import Command, Sandbox

RESULT = "result"
_SECONDS = 120
# The result comes last on the path, so that it cannot stand in for the standard library.
_PROGRAM = "import os, sys, unittest\nsys.path.append(os.getcwd())\n{tests}\nunittest.main()\n"
_PASSED = re.compile(r"^Ran [1-9]\d* tests? in .*\n\nOK$", re.MULTILINE)
_FAILED = re.compile(r"^(?:FAIL|ERROR): (\w+)", re.MULTILINE)


def hidden_failure(case: Case, workspace: Path, sandbox: Sandbox) -> str | None:
    """Why the workspace's `RESULT` folder does not solve the case; None if it does."""
    (workspace / "hidden_tests.py").write_text(_PROGRAM.format(tests=case.hidden_tests), "utf-8")
    command = Command("python3 -I -B ../hidden_tests.py", workspace, timeout=_SECONDS, folder=RESULT)
    ran = sandbox.run(command, Event(), lambda _: None)
    if ran.timed_out:
        return f"The hidden tests did not end in {_SECONDS} seconds."
    if not ran.exit_code and _PASSED.search(ran.output):
        return None
    if failed := dict.fromkeys(_FAILED.findall(ran.output)):
        return f"Hidden tests failed: {', '.join(failed)}."
    last_line = ran.output.strip().rpartition("\n")[2]
    return f"The hidden tests could not run: {one_line(last_line, 300) or 'the result ended them'}"
