"""The four forges' APIs, against the stand-in."""

import logging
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
from support.server import free_port

COMMIT = "ab" * 20
on_every_forge = pytest.mark.parametrize("forge", FORGES, indirect=True)
on_gitlab = pytest.mark.parametrize("forge", ["gitlab"], indirect=True)


@pytest.fixture
def forge(request, tmp_path):
    with Forge(getattr(request, "param", "github"), tmp_path) as started:
        yield started


@pytest.fixture
def api(forge):
    with reach(forge) as connected:
        yield connected


def reach(forge, token=TOKEN, allowed=None):
    return connect(forge.kind, usual_api_url(forge.kind, forge.origin), REPOSITORY, token, allowed)


def open_ours(api, text="New text"):
    return api.open_pull(branch="ours", base="main", title="Ours", text=text)


def post_status(api):
    api.post_status(COMMIT, name="gatecrew/checks", passed=False, description="One failed", url="")


def test_githubs_own_hosts_have_their_api_on_another():
    origins = ("https://github.com", "https://team.ghe.com", "https://git.example")
    found = [usual_api_url("github", origin) for origin in origins]
    assert found == ["https://api.github.com", "https://api.team.ghe.com", "https://git.example/api/v3"]


@on_every_forge
def test_an_open_pull_is_found_on_a_later_page_and_a_closed_one_is_not_reused(forge, api):
    forge.pulls += [Pull(number, f"other-{number}") for number in range(1, 5)] + [Pull(5, "ours")]
    assert (open_ours(api).number, forge.pulls[4].text) == (5, "New text")
    for state in ("merged", "closed"):
        forge.pulls[4].state = state
        assert api.pull(5).state == state
    assert open_ours(api).number == 6


@on_every_forge
def test_a_pull_that_is_opened_meanwhile_is_reused(forge, api, monkeypatch):
    answer = forge.answer

    def overtaken(method, *request):
        if method == "POST":
            forge.pulls.append(Pull(1, "ours"))
        return answer(method, *request)

    monkeypatch.setattr(forge, "answer", overtaken)
    assert open_ours(api).number == 1
    assert [pull.text for pull in forge.pulls] == ["New text"]


def test_a_forks_branch_is_not_ours_and_a_refusal_gives_the_forges_reason(forge, api, monkeypatch):
    fork = {"number": 1, "state": "open", "head": {"ref": "ours", "repo": {"id": 2}}, "base": {"repo": {"id": 1}}}
    refusal = {"message": "Validation Failed", "errors": [{"message": "No commits between main and ours"}]}
    monkeypatch.setattr(
        forge, "answer", lambda method, *_: (200, [fork], {}) if method == "GET" else (422, refusal, {})
    )
    with pytest.raises(Conflict, match="No commits between main and ours"):
        open_ours(api)


@on_every_forge
def test_a_status_can_be_posted_again(forge, api):
    post_status(api)
    post_status(api)
    expected = {"gitee": [], "gitlab": ["failed"]}.get(forge.kind, ["failure"] * 2)
    assert forge.statuses == [(COMMIT, "gatecrew/checks", state) for state in expected]


@on_gitlab
def test_gitlabs_other_refusals_of_a_status_are_not_hidden(forge, api):
    for status, error in ((409, TryLater), (400, Conflict)):
        forge.faults.append((status, {}))
        with pytest.raises(error, match="Not now"):
            post_status(api)


@on_gitlab
def test_no_line_of_a_text_is_a_command_to_gitlab(forge, api):
    open_ours(api, "/merge\r\nSee a/b.\n/approve")
    assert forge.pulls[0].text == "\\/merge\nSee a/b.\n /approve"


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [(429, {"Retry-After": 7}, 7), (403, {"Retry-After": 90}, 90), (429, {}, 60), (502, {}, 0)],
)
def test_a_passing_fault_says_how_long_to_wait(forge, api, status, headers, seconds):
    forge.faults.append((status, headers))
    with pytest.raises(TryLater, match=str(status)) as fault:
        api.require_write_access()
    assert fault.value.seconds == seconds


def test_a_spent_quota_is_waited_out_and_a_plain_403_is_final(forge, api):
    reset = int(time.time()) + 3000
    forge.faults += [(403, {"x-ratelimit-remaining": left, "x-ratelimit-reset": reset}) for left in (0, 10)]
    with pytest.raises(TryLater, match="rate limit") as fault:
        api.pull(1)
    assert reset - time.time() <= fault.value.seconds <= 3000
    with pytest.raises(Conflict, match="Give the token the right"):
        api.pull(1)


@on_every_forge
def test_the_token_is_in_no_error_or_log(forge, caplog):
    caplog.set_level(logging.DEBUG)
    with reach(forge, "an-expired-token") as api, pytest.raises(Conflict, match=r"401.*\[token\]") as refusal:
        api.require_write_access()
    assert "an-expired-token" not in f"{refusal.value} {caplog.text}"


@on_gitlab
@pytest.mark.parametrize("level", [20, 30])
def test_gitlab_is_asked_about_a_role_that_comes_through_a_shared_group(forge, api, monkeypatch, level):
    answers = {
        "": {"path_with_namespace": REPOSITORY},
        "/api/v4/user": {"id": 1},
        "/members/all": [{"access_level": level}],
    }
    monkeypatch.setattr(forge, "answer", lambda _, path, *__: (200, answers[path], {}))
    if level < 30:
        with pytest.raises(Conflict, match="below Developer"):
            api.require_write_access()
    else:
        api.require_write_access()
        assert forge.requests[-1][1].endswith("/members/all")


def test_a_redirect_is_not_followed(forge, api):
    forge.faults.append((301, {"Location": f"{forge.origin}/elsewhere"}))
    with pytest.raises(Conflict, match="Redirects are not followed"):
        api.pull(1)
    assert len(forge.requests) == 1


def test_answers_and_pages_are_capped(forge, api, monkeypatch):
    monkeypatch.setattr(rest, "MAX_PAGES", 2)
    forge.pulls += [Pull(number, f"other-{number}") for number in range(1, 6)]
    with pytest.raises(Conflict, match="more than 2 pages"):
        open_ours(api)
    monkeypatch.setattr(rest, "MAX_ANSWER_BYTES", 10)
    with pytest.raises(Conflict, match="larger than"):
        api.pull(1)


def test_another_kind_of_server_is_named_as_such(forge):
    forge.faults.append((200, {}))
    with pytest.raises(Conflict, match="not that of a GitHub API"), reach(forge) as api:
        api.require_write_access()


def test_a_forge_that_is_away_is_tried_later():
    away = connect("gitea", f"http://127.0.0.1:{free_port()}", REPOSITORY, TOKEN, None)
    with away as api, pytest.raises(TryLater, match="could not be reached"):
        api.pull(1)


def test_a_members_address_is_guarded(forge):
    with reach(forge, allowed=[]) as api, pytest.raises(Forbidden, match="private network"):
        api.require_write_access()
    assert not forge.requests
    with reach(forge, allowed=["127.0.0.0/8"]) as api:
        api.require_write_access()
    assert len(forge.requests) == 1


def test_an_answer_that_never_begins_is_cut_off(monkeypatch):
    def keep_promising(listener):
        with listener.accept()[0] as connection, suppress(OSError):
            for _ in range(100):
                connection.sendall(b"HTTP/1.1 102 Processing\r\n\r\n")
                time.sleep(0.05)
            connection.sendall(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
            connection.recv(4096)

    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(rest, "TIMEOUT_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=keep_promising, args=[listener], daemon=True).start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with pytest.raises(TryLater), connect("github", url, REPOSITORY, TOKEN, ["127.0.0.1"]) as api:
            api.pull(1)


def test_a_title_and_a_text_are_cut_to_what_forges_take(forge, api):
    api.open_pull(branch="ours", base="main", title="a\nb" * 200, text="x" * 100_000)
    [kept] = forge.pulls
    assert len(kept.title) <= 190 and "\n" not in kept.title and len(kept.text) < 2**16
