"""What a reviewer must not miss behind a green check."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from gatecrew.check_reports import CheckReport
from gatecrew.environment import Environment
from gatecrew.git.diffs import FileDiff
from gatecrew.git.screening import ALLOWANCE
from gatecrew.manifests import is_test_file, names_dependencies
from gatecrew_dispatcher.revisions.models import Flag, FlagKind

_TEST_CASE = re.compile(
    r"""^([+-])[ \t]*(?:(?:async )?def (test\w*)|func (Test\w+)"""
    r"""|(?:it|test)(?:\.\w+)?\(\s*['"`](.*?)['"`]|(@Test|#\[test\]))""",
    re.MULTILINE,
)
_SKIP = re.compile(
    r"^\+.*(\b(skip(If|Unless|if|Test)?|xfail|expectedFailure|importorskip)\b|\bx(it|describe|test)\(|\.(only|todo)\("
    r"|\bt\.Skip|@(Disabled|Ignore)\b|#\[ignore)",
    re.MULTILINE,
)
_CHECK_FILE = re.compile(
    r"(^|/)(\.github/workflows/|\.ci/|\.circleci/|\.gitlab-ci\.yml$|Jenkinsfile$|Makefile$|conftest\.py$|noxfile\.py$"
    r"|(pytest|tox)\.ini$|(jest|vitest|playwright)\.config\.\w+$)"
)
_CHECK_SETTING = re.compile(
    r"""^[+-].*("(test|lint|check)[\w:-]*"\s*:|\b(addopts|testpaths|norecursedirs)\b)""", re.MULTILINE
)
_TEXTS: dict[FlagKind, str] = {
    "tests_deleted": "Tests were deleted or renamed.",
    "tests_skipped": "Tests were marked as skipped or expected to fail.",
    "no_tests_ran": "No test passed in these checks: there were none, all were skipped, or the folder is missing.",
    "checks_changed": "Files that decide what the checks or CI do were changed.",
    "dependencies_changed": "Dependencies changed, and set-up was run with them.",
    "unchanged": "Nothing changed since the revision that was sent back.",
    "quarantine_used": "Tests in quarantine failed and were excused.",
    "secret_allowed": "A line was marked as only looking like a secret.",
    "diff_incomplete": "Some changes are binary or too large to show.",
    "restacked": "It was rebased onto a reworked dependency and checked again. No agent changed it.",
}


def flags_for(
    files: Sequence[FileDiff],
    report: CheckReport,
    environment: Environment,
    *,
    unchanged: bool,
    first: bool,
    restacked: bool,
) -> tuple[Flag, ...]:
    named = {
        word.removeprefix("./")
        for check in environment.checks
        for word in f"{check.command} {check.setup_command}".split()
    }
    paths: dict[FlagKind, list[str]] = {}
    for file in files:
        for kind in _kinds(file, named):
            paths.setdefault(kind, []).append(file.path)
    if idle := [each.name for each in report.results if each.absent or (each.totals and not each.totals.passed)]:
        paths["no_tests_ran"] = idle
    if excused := [name for result in report.results for name in result.excused]:
        paths["quarantine_used"] = excused
    if first:
        paths.pop("checks_changed", None)  # The first commit has to bring them.
    if unchanged:
        paths["unchanged"] = []
    if restacked:
        paths["restacked"] = []
    return tuple(
        Flag(kind=kind, text=text, paths=tuple(paths[kind][:50])) for kind, text in _TEXTS.items() if kind in paths
    )


def _kinds(file: FileDiff, named_by_checks: set[str]) -> Iterator[FlagKind]:
    old_path = file.old_path or file.path
    cases = Counter[str]()
    for sign, *names in _TEST_CASE.findall(file.patch):
        cases["".join(names)] += 1 if sign == "+" else -1
    gone = file.status == "deleted" or not is_test_file(file.path)
    if (is_test_file(old_path) and gone) or any(balance < 0 for balance in cases.values()):
        yield "tests_deleted"
    if is_test_file(file.path) and _SKIP.search(file.patch):
        yield "tests_skipped"
    if names_dependencies(file.path):
        yield "dependencies_changed"
        if _CHECK_SETTING.search(file.patch):
            yield "checks_changed"
    elif _CHECK_FILE.search(old_path) or any(f"/{old_path}".endswith(f"/{word}") for word in named_by_checks):
        yield "checks_changed"
    if re.search(rf"^\+.*{ALLOWANCE}", file.patch, re.MULTILINE):
        yield "secret_allowed"
    if file.truncated or file.binary:
        yield "diff_incomplete"
