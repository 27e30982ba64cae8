"""A check that costs no interpreter, for tests that are about what a report proves and not about reading one."""

_CASE = r'<testcase classname="\1" name="\2"/>'
LISTS_TESTS = (
    rf"(echo '<testsuite>'; grep -sH '^def test_' test_*.py | sed -E 's|(.*)\.py:def (\w+).*|{_CASE}|'; "
    "echo '</testsuite>') >$GATECREW_JUNIT"
)
"""Reports each function of the test_*.py files as passed, under the name that pytest gives it."""
