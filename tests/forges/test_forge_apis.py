import socket
import time
from contextlib import suppress
from threading import Thread

import pytest

from gatecrew.errors import Conflict, Forbidden
from gatecrew_dispatcher.errands.queue import TryLater
from gatecrew_dispatcher.forges.apis import rest
from gatecrew_dispatcher.forges.client import connect, usual_api_url
from support.forge import FORGES, REPOSITORY, TOKEN, Forge, Pull

SHA = "ab" * 20
on_each_forge = pytest.mark.parametrize("kind", FORGES)


@pytest.fixture
def kind():
    return "github"


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def stand_in(kind, tmp_path):
    with Forge(kind, tmp_path) as server:
        yield server


def connected(server, token=TOKEN, allowed=("127.0.0.1",)):
    return connect(server.kind, usual_api_url(server.kind, server.origin), REPOSITORY, token, allowed)


@pytest.fixture
def api(stand_in):
    with connected(stand_in) as client:
        yield client


def open_pull(api, title="Title", text="Text"):
    return api.open_pull(branch="ours", base="main", title=title, text=text)


def post_status(api, passed):
    api.post_status(SHA, name="gatecrew/checks", passed=passed, description="Done", url="")


@on_each_forge
def test_a_pull_request_is_opened_within_the_limits_and_followed(stand_in, api):
    api.require_write_access()
    opened, [kept] = open_pull(api, "a\nb" * 200, "x" * 100_000), stand_in.pulls
    assert (opened.number, opened.base, opened.url) == (1, "main", f"{stand_in.origin}/{REPOSITORY}/pull/1")
    assert len(kept.title) <= 190 and "\n" not in kept.title and len(kept.text) < 2**16
    for state in ("open", "closed", "merged"):
        kept.state = state
        assert api.pull(1).state == state


@on_each_forge
def test_one_that_is_open_is_found_on_a_later_page(stand_in, api):
    stand_in.pulls += [Pull(number, branch) for number, branch in enumerate(["a", "b", "c", "d", "ours"], 1)]
    assert (open_pull(api).number, stand_in.pulls[-1].text) == (5, "Text")
    assert "POST" not in dict(stand_in.requests)


@on_each_forge
def test_one_that_was_opened_meanwhile_is_taken_over(stand_in, api, monkeypatch):
    answer = stand_in.answer

    def after_someone_else(method, *request):
        if method == "POST":
            stand_in.pulls.append(Pull(1, "ours"))
        return answer(method, *request)

    monkeypatch.setattr(stand_in, "answer", after_someone_else)
    assert open_pull(api).number == 1 and [pull.text for pull in stand_in.pulls] == ["Text"]


@pytest.mark.parametrize(
    ("listed", "headers", "cause"),
    [
        ([], {}, "422 to POST .*: Validation Failed No commits"),
        ([{"head": {"ref": "ours", "repo": {"id": 2}}, "base": {"repo": {"id": 1}}}], {}, "No commits"),
        ([{}], {"x-next-page": 2}, "more than 100 pages"),
        ("x" * 2000, {}, "larger than"),
    ],
    ids=["another cause", "a fork's branch", "endless pages", "too large"],
)
def test_what_is_not_our_pull_request_is_not_taken_for_it(stand_in, api, monkeypatch, listed, headers, cause):
    refusal = 422, {"message": "Validation Failed", "errors": [{"message": "No commits"}]}, {}
    monkeypatch.setattr(rest, "MAX_ANSWER_BYTES", 1000)
    monkeypatch.setattr(stand_in, "answer", lambda method, *_: (200, listed, headers) if method == "GET" else refusal)
    with pytest.raises(Conflict, match=cause):
        open_pull(api)


@pytest.mark.parametrize(
    ("kind", "states"),
    [
        ("github", ["failure", "success", "success"]),
        ("gitea", ["failure", "success", "success"]),
        ("gitlab", ["failed", "success"]),
        ("gitee", []),
    ],
)
def test_statuses_are_in_the_forges_words_and_may_be_repeated(stand_in, api, states):
    for passed in (False, True, True):
        post_status(api, passed)
    assert stand_in.statuses == [(SHA, "gatecrew/checks", state) for state in states]


@pytest.mark.parametrize("kind", ["gitlab"])
@pytest.mark.parametrize(("status", "fault"), [(409, TryLater), (400, Conflict)])
def test_gitlabs_other_refusals_of_a_status_count(stand_in, api, status, fault):
    stand_in.faults.append((status, {}))
    with pytest.raises(fault):
        post_status(api, True)


@pytest.mark.parametrize("kind", ["gitlab"])
def test_no_line_is_a_command_to_gitlab(stand_in, api):
    open_pull(api, text=" /close\r\n/merge\na/b")
    assert stand_in.pulls[0].text == "\\/close\n /merge\na/b"


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (429, {}, 60),
        (403, {"retry-after": 7, "x-ratelimit-remaining": 0, "x-ratelimit-reset": 1900}, 7),
        (403, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 1900}, 900),
        (429, {"ratelimit-remaining": 0, "ratelimit-reset": 1900}, 900),
        (429, {"x-ratelimit-remaining": 5, "x-ratelimit-reset": 1900}, 60),
        (503, {"retry-after": 9}, 9),
        (500, {}, 0),
    ],
)
def test_a_rate_limit_or_an_outage_is_waited_out(stand_in, api, monkeypatch, status, headers, seconds):
    monkeypatch.setattr(time, "time", lambda: 1000)
    stand_in.faults.append((status, headers))
    with pytest.raises(TryLater) as raised:
        api.pull(1)
    assert raised.value.seconds == seconds


@pytest.mark.parametrize(
    ("status", "cause"),
    [(403, "the right to push"), (404, "repository's name"), (301, "not followed"), (200, "not that of a GitHub API")],
)
def test_any_other_refusal_is_final_and_has_its_remedy(stand_in, status, cause):
    stand_in.faults.append((status, {"Location": f"{stand_in.origin}/moved", "x-ratelimit-remaining": 5}))
    with pytest.raises(Conflict) as raised, connected(stand_in) as api:
        api.require_write_access()
    assert cause in str(raised.value) and len(stand_in.requests) == 1


@on_each_forge
def test_a_wrong_token_is_not_repeated(stand_in):
    with pytest.raises(Conflict, match=r"401 .*\[token\]") as raised, connected(stand_in, "s3cret") as api:
        api.require_write_access()
    assert "s3cret" not in str(raised.value)


def test_a_private_address_is_not_called(stand_in):
    with pytest.raises(Forbidden), connected(stand_in, allowed=()) as api:
        api.pull(1)
    assert stand_in.requests == []


def test_an_answer_that_never_begins_is_cut_off(monkeypatch):
    def keep_promising(listener):
        with listener.accept()[0] as connection, suppress(OSError):
            for _ in range(100):
                connection.sendall(b"HTTP/1.1 102 Processing\r\n\r\n")
                time.sleep(0.05)
            connection.sendall(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
            connection.recv(4096)

    monkeypatch.setattr(rest, "TIMEOUT_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=keep_promising, args=[listener], daemon=True).start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with pytest.raises(TryLater), connect("github", url, REPOSITORY, TOKEN, ["127.0.0.1"]) as api:
            api.pull(1)
