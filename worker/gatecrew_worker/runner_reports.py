"""Reads what a test runner reported. No figure ever comes from a model."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from junitparser import JUnitXml, JUnitXmlError, TestCase

from gatecrew.check_reports import TestResult, TestStatus, TestTotals

MAX_REPORT_BYTES = 50 * 2**20
_UNITTEST_SUMMARY = re.compile(r"^Ran (\d+) tests? in [\d.]+s\n+(?:OK|FAILED|NO TESTS RAN)(.*)$", re.MULTILINE)
_UNITTEST_CASE = re.compile(r"^(\w+) \(([\w.]+)\)", re.MULTILINE)
_UNITTEST_VERDICT = re.compile(
    r"(?:\.\.\. |^)(ok|FAIL|ERROR|skipped .*|expected failure|unexpected success)$", re.MULTILINE
)
# How tape ends its TAP, and Node's own runner its TAP or its readable form.
_TAP_SUMMARY = re.compile(r"^[#\u2139] tests +(\d+)\n((?:[#\u2139] \w+ +\d+$\n?)+)", re.MULTILINE)


def read_reports(files: Iterable[Path], output: str) -> tuple[TestTotals | None, list[TestResult]]:
    reports = [report for file in files if (report := _junit(file)) is not None]
    if not reports:
        return _unittest_totals(output) or _tap_totals(output), list(_unittest_cases(output))
    tests = [test for report in reports for test in report]
    return TestTotals(**Counter[str](test.status for test in tests)), tests


def _junit(file: Path) -> list[TestResult] | None:
    # Any XML file that the run left is tried, and most are no test reports.
    with suppress(JUnitXmlError, SyntaxError, ValueError):
        if file.stat().st_size <= MAX_REPORT_BYTES:
            report = JUnitXml.fromstring(file.read_bytes())
            # Node's runner puts cases straight under the root.
            cases = [*report.iterchildren(TestCase), *(case for suite in report for case in suite)]  # type: ignore[no-untyped-call]
            return [_result(case) for case in cases]
    return None


def _result(case: TestCase) -> TestResult:
    status: TestStatus = "skipped" if case.is_skipped else "passed" if case.is_passed else "failed"
    return TestResult(
        name=".".join(filter(None, [case.classname, case.name]))[:500],
        status=status,
        seconds=case.time or 0,
        message=" ".join(result.message or "" for result in case.result)[:500],
    )


def _tap_totals(output: str) -> TestTotals | None:
    if not (runs := _TAP_SUMMARY.findall(output)):
        return None
    counts: Counter[str] = Counter()
    for ran, details in runs:
        counts.update({"ran": int(ran)} | {name: int(count) for name, count in re.findall(r"(\w+) +(\d+)", details)})
    failed = counts["fail"] + counts["cancelled"]
    return TestTotals(passed=counts["pass"], failed=failed, skipped=max(0, counts["ran"] - counts["pass"] - failed))


def _unittest_totals(output: str) -> TestTotals | None:
    """Python's own runner writes no XML."""
    if not (runs := _UNITTEST_SUMMARY.findall(output)):
        return None
    counts: Counter[str] = Counter()
    for ran, details in runs:
        counts["ran"] += int(ran)
        counts.update({name.strip(): int(count) for name, count in re.findall(r"([a-z ]+)=(\d+)", details)})
    failed = counts["failures"] + counts["errors"] + counts["unexpected successes"]
    skipped = counts["skipped"] + counts["expected failures"]
    return TestTotals(passed=max(0, counts["ran"] - failed - skipped), failed=failed, skipped=skipped)


def _unittest_cases(output: str) -> Iterator[TestResult]:
    parts = _UNITTEST_CASE.split(output)
    for method, place, rest in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if verdicts := _UNITTEST_VERDICT.findall(rest):
            verdict = verdicts[-1]
            skipped = verdict.startswith(("skipped", "expected"))
            name = place if place.endswith(f".{method}") else f"{place}.{method}"
            yield TestResult(name=name, status="passed" if verdict == "ok" else "skipped" if skipped else "failed")
