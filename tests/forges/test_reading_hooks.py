import json
from datetime import UTC, datetime

import pytest

from gatecrew_dispatcher.forges.hooks import receive
from support.hooks import signed

SHA, URL, NOON = "ab" * 20, "https://forge.example/1", datetime(2026, 1, 2, 12, tzinfo=UTC)
RESULT = {"commit": SHA, "name": "tests", "state": "failure"}
COMMENT = {"id": 5, "body": "Why?", "user": {"login": "ann"}, "html_url": URL}
ISSUE = {"number": 3, "title": "Bug", "body": None, "labels": [{"name": "a"}, {"name": "b"}]}
RUN = {"name": "tests", "head_sha": SHA, "status": "completed", "conclusion": "timed_out"}
PULL = {"pull_request": {"number": 2}}


def read(sender, event, payload):
    body = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    return receive(sender, signed(sender, event, body, "secret"), body, "secret")


def result(**fields):
    return read("generic", "", RESULT | fields).news


def gitlab(others=(), **subject):
    return {"object_attributes": subject, **dict(others)}


def relabelled(before, after, **issue):
    labels = {"previous": [{"title": each} for each in before], "current": [{"title": each} for each in after]}
    return gitlab({"changes": {"labels": labels}}, action="update", iid=3, **issue)


@pytest.mark.parametrize(
    ("sender", "event", "payload", "wanted"),
    [
        (
            "github",
            "pull_request_review_comment",
            PULL | {"action": "created", "comment": COMMENT | {"path": "a.py", "original_line": 9}},
            {"number": 2, "key": "line 5", "author": "ann", "text": "Why?", "path": "a.py", "line": 9, "url": URL},
        ),
        (
            "github",
            "issues",
            {"action": "labeled", "issue": ISSUE, "label": {"name": "b"}},
            {"labels": ("b",), "text": ""},
        ),
        (
            "github",
            "check_run",
            {"action": "completed", "check_run": RUN | {"completed_at": "2026-01-02T13:00:00+01:00"}},
            {"commit": SHA, "state": "failed", "summary": "Conclusion: timed_out", "at": NOON},
        ),
        (
            "github",
            "workflow_run",
            {"workflow_run": RUN | {"status": "in_progress", "event": "push"}},
            {"name": "tests (push)", "state": "pending"},
        ),
        (
            "gitea",
            "status",
            {"sha": SHA, "context": "ci", "state": "error", "updated_at": "0001-01-01T00:00:00Z"},
            {"state": "failed", "at": None},
        ),
        ("gitea", "issues", {"action": "label_updated", "issue": ISSUE}, {"number": "3", "labels": ("a", "b")}),
        ("gitee", "Issue Hook", {"action": "open", "issue": ISSUE | {"number": "I4AB"}}, {"number": "I4AB"}),
        ("gitlab", "Issue Hook", relabelled("a", "ab"), {"number": "3", "labels": ("b",)}),
    ],
)
def test_what_a_hook_says(sender, event, payload, wanted):
    news = read(sender, event, payload).news
    assert {name: getattr(news, name) for name in wanted} == wanted


@pytest.mark.parametrize(
    ("sender", "event", "payload"),
    [
        ("github", "star", {}),
        ("github", "push", {"ref": "refs/tags/v1"}),
        ("gitlab", "Push Hook", {"ref": "refs/heads/main", "after": "0" * 40}),
        ("github", "issue_comment", {"action": "created", "issue": ISSUE, "comment": COMMENT}),
        ("github", "pull_request_review", PULL | {"action": "submitted", "review": COMMENT | {"state": "APPROVED"}}),
        ("github", "pull_request_review", PULL | {"action": "submitted", "review": COMMENT | {"body": None}}),
        ("github", "check_run", {"action": "rerequested", "check_run": RUN}),
        ("github", "status", {"sha": SHA, "context": "Gatecrew/checks", "state": "success"}),
        ("gitea", "issues", {"action": "label_updated", "issue": ISSUE | {"state": "closed"}}),
        ("gitlab", "Issue Hook", relabelled("ab", "a")),
        ("gitlab", "Note Hook", gitlab(noteable_type="MergeRequest", note="added 1 commit", system=True)),
        ("gitlab", "Pipeline Hook", gitlab(sha=SHA, status="success", source="external")),
    ],
)
def test_what_means_nothing_is_no_problem(sender, event, payload):
    received = read(sender, event, payload)
    assert (received.news, received.problem) == (None, "")


def test_a_pipeline_names_the_jobs_that_failed_it_and_is_as_late_as_its_last():
    job = {"id": 4, "name": "unit", "stage": "test", "status": "failed", "finished_at": "2026-01-02 12:00:00 UTC"}
    jobs = [job, job | {"name": "flaky", "allow_failure": True}, job | {"name": "gatecrew/checks"}]
    hook = {"builds": jobs, "project": {"web_url": URL}}
    news = read(
        "gitlab", "Pipeline Hook", gitlab(hook, id=8, sha=SHA, status="failed", finished_at="2026-01-02 11:00:00 UTC")
    ).news
    assert news.summary == f"Job unit of stage test: failed\n{URL}/-/jobs/4"
    assert (news.url, news.at) == (f"{URL}/-/pipelines/8", NOON)


@pytest.mark.parametrize(
    ("payload", "cause"),
    [
        (b"", "not JSON"),
        (b'{"name": "\xe9"}', "not JSON in UTF-8"),
        pytest.param(b"[" * 200_000, "not JSON", id="deep"),
        ([RESULT], "not a JSON object"),
        (RESULT | {"commit": SHA[:7]}, '`commit` must be a full commit id of 40 hex digits, and is "abababa"'),
        (RESULT | {"name": None}, "`name` must be a name, and is missing"),
        (RESULT | {"name": "gatecrew/gates"}, "does not begin with gatecrew/"),
        (RESULT | {"state": "done"}, "`state` must be one of passed, failed"),
        (RESULT | {"summary": ["a"]}, "`summary` must be text"),
    ],
)
def test_an_unreadable_body_is_told_why(payload, cause):
    received = read("generic", "", payload)
    assert received.news is None and cause in received.problem


@pytest.mark.parametrize("number", [0, 2**31, True, "2", None])
def test_a_number_fits_any_database(number):
    hook = {"action": "closed", "pull_request": {"number": number}}
    assert "`pull_request.number` must be a number" in read("github", "pull_request", hook).problem


@pytest.mark.parametrize(
    ("field", "sent", "kept"),
    [
        ("commit", SHA.upper(), SHA),
        ("state", "In Progress", "pending"),
        ("name", " unit\r\ntests\x1b ", "unit tests"),
        ("summary", "a\0b\ud800\r\n\t结账", "ab?\n\t结账"),
        ("summary", "\x1b[1;31m2 failed\x1b[0m\x1b[K [0m]", "2 failed [0m]"),
        ("url", URL, URL),
        *(
            ("url", url, "")
            for url in ("javascript:alert(1)", "//a.example", f'{URL}"><b>', f"{URL}\nb", URL + "a" * 2000)
        ),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_untrusted_text_is_cleaned(field, sent, kept):
    assert getattr(result(**{field: sent}), field) == kept


def test_long_text_keeps_its_ends_and_long_names_stay_apart():
    summary = result(summary=f"start{'x' * 10**6}end").summary
    assert len(summary) < 16_100 and summary.startswith("start") and summary.endswith("end")
    names = {result(name="x" * 400 + end).name for end in "ab"}
    assert len(names) == 2 and max(map(len, names)) <= 160
    issue = ISSUE | {"title": "x" * 999, "body": "x" * 10**6, "labels": [{"name": "a"}] * 5000}
    news = read("gitea", "issues", {"action": "opened", "issue": issue}).news
    assert (len(news.title), len(news.labels)) == (300, 100) and len(news.text) < 80_100
