"""Runs a project's checks on exactly one tree."""

import shlex

from gatecrew.jobs.outcomes import CheckReport, CheckResult
from gatecrew.jobs.work import Check, Environment
from gatecrew_worker.runner_reports import read_reports
from gatecrew_worker.setup_cache import SetupCache
from gatecrew_worker.shell import Shell

_JUNIT_FILE = "gatecrew-junit.xml"


def run_checks(shell: Shell, setups: SetupCache, environment: Environment, tree: str) -> CheckReport:
    results = tuple(_run_check(shell, setups, check, tree) for check in environment.checks)
    return CheckReport(results=results, sandbox=shell.sandbox.name)


def _run_check(shell: Shell, setups: SetupCache, check: Check, tree: str) -> CheckResult:
    workspace = shell.workspace
    workspace.checkout(tree)
    if check.folder and not (workspace.files / check.folder).is_dir():
        output = f"The check's folder {check.folder} does not exist."
        return CheckResult(name=check.name, command=check.command, exit_code=1, output=output, seconds=0)
    setup = setups.prepare(shell, check)
    junit = str(shell.root / _JUNIT_FILE)
    result = setup.failure or shell.run(
        check.command,
        timeout=shell.attempt.assignment.limits.check_seconds,
        folder=check.folder,
        installed=setup.installed,
        variables={"GATECREW_JUNIT": junit, "PYTEST_ADDOPTS": shlex.quote(f"--junitxml={junit}")},
    )
    written = (workspace.regular_file(path) for path in workspace.untracked() if path.endswith(".xml"))
    totals, tests = read_reports(filter(None, written), result.output)
    return CheckResult(
        name=check.name,
        command=check.setup_command if setup.failure else check.command,
        exit_code=result.exit_code,
        output=result.output,
        seconds=result.seconds,
        timed_out=result.timed_out,
        totals=totals,
        tests=tuple(tests),
    )
