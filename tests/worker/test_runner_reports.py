import subprocess
import sys

from gatecrew_worker.runner_reports import read_reports

CASES = '''import sys, unittest


class Links(unittest.TestCase):
    def test_noisy(self):
        """Says what it does."""
        print("GET / 200", file=sys.stderr)

    def test_wrong(self):
        self.fail()

    @unittest.skip("later")
    def test_later(self):
        pass
'''


def test_unittests_own_output_is_read(tmp_path):
    (tmp_path / "test_links.py").write_text(CASES)
    run = subprocess.run([sys.executable, "-m", "unittest", "-v"], cwd=tmp_path, capture_output=True, text=True)
    totals, tests = read_reports([], run.stderr)
    assert dict(totals) == {"passed": 1, "failed": 1, "skipped": 1}
    assert {test.name: test.status for test in tests} == {
        "test_links.Links.test_later": "skipped",
        "test_links.Links.test_noisy": "passed",
        "test_links.Links.test_wrong": "failed",
    }


def test_junit_cases_are_found_at_any_depth_and_other_xml_is_passed_over(tmp_path):
    reports = {
        "junit.xml": '<testsuites><testcase name="top"/><testsuite><testsuite>'
        '<testcase classname="a" name="deep"><error message="boom"/></testcase></testsuite></testsuite></testsuites>',
        "coverage.xml": "<coverage/>",
        "broken.xml": "<testsuite",
    }
    for name, text in reports.items():
        (tmp_path / name).write_text(text)
    _, tests = read_reports(tmp_path.iterdir(), "")
    assert [(test.name, test.status, test.message) for test in tests] == [
        ("top", "passed", ""),
        ("a.deep", "failed", "boom"),
    ]


def test_no_report_is_told_from_no_tests():
    assert read_reports([], "all fine") == (None, [])
    assert read_reports([], "Ran 0 tests in 0.000s\n\nOK\n")[0].passed == 0
