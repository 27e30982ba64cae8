import time
from datetime import UTC, datetime, timedelta
from urllib.parse import quote, urlencode

import pytest
from standardwebhooks import Webhook

from gatecrew.errors import Unauthenticated
from gatecrew_dispatcher.forges.hooks import new_secret, receive
from support.forge import FORGES
from support.hooks import signed

SECRET, SENDERS = new_secret(), (*FORGES, "generic")
PUSH = '{"ref": "refs/heads/a+b ü&c"}'.encode()
FORM = urlencode({"payload": PUSH}).encode()


def signed_by_gitlab(secret=SECRET, minutes_ago=0):
    at = datetime.now(UTC) - timedelta(minutes=minutes_ago)
    signatures = f"v1,old {Webhook(secret).sign('7', at, PUSH.decode())}"
    return {"webhook-id": "7", "webhook-timestamp": str(int(at.timestamp())), "webhook-signature": signatures}


def refusal(sender, headers, body=PUSH):
    with pytest.raises(Unauthenticated) as raised:
        receive(sender, headers, body, SECRET)
    assert SECRET not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize("sender", SENDERS)
def test_only_the_secret_is_proof(sender):
    headers = signed(sender, "ping", PUSH, SECRET)
    assert receive(sender, headers, PUSH, SECRET).event == ("result" if sender == "generic" else "ping")
    assert "does not fit" in refusal(sender, signed(sender, "ping", PUSH, new_secret()))
    assert "does not fit" in refusal(sender, dict.fromkeys(headers, "é\udcff"))
    assert "is missing" in refusal(sender, {})
    for other in set(SENDERS) - {sender}:
        assert "is missing" in refusal(other, headers)


@pytest.mark.parametrize("sender", ["github", "gitea", "generic"])
def test_a_changed_body_is_refused(sender):
    assert "does not fit" in refusal(sender, signed(sender, "push", PUSH, SECRET), PUSH + b" ")


@pytest.mark.parametrize(("sender", "covered", "other"), [("github", FORM, PUSH), ("gitea", PUSH, FORM)])
def test_of_a_form_github_signs_the_body_and_gitea_the_json(sender, covered, other):
    assert receive(sender, signed(sender, "push", covered, SECRET), FORM, SECRET).news.branch == "a+b ü&c"
    assert "does not fit" in refusal(sender, signed(sender, "push", other, SECRET), FORM)


def test_forgejos_own_headers_are_enough():
    headers = {name.replace("gitea", "forgejo"): v for name, v in signed("gitea", "push", PUSH, SECRET, "7").items()}
    received = receive("gitea", headers, PUSH, SECRET)
    assert (received.key, received.news.kind) == ("7", "pushed")


def test_gitlabs_signature_covers_the_id_the_time_and_the_body():
    assert receive("gitlab", signed_by_gitlab(), PUSH, SECRET).key == "7"
    refusal("gitlab", signed_by_gitlab(), PUSH + b" ")
    refusal("gitlab", signed_by_gitlab() | {"webhook-id": "8"})
    assert "webhook-signature does not fit" in refusal("gitlab", signed_by_gitlab(new_secret()))
    for minutes in (10, -10):
        assert "within 5 minutes" in refusal("gitlab", signed_by_gitlab(minutes_ago=minutes))


def test_gitee_sends_a_password_or_a_signature_of_the_last_hour(monkeypatch):
    headers = signed("gitee", "Push Hook", PUSH, SECRET)
    for token in (SECRET, headers["x-gitee-token"], quote(headers["x-gitee-token"], safe="")):
        assert receive("gitee", headers | {"x-gitee-token": token}, PUSH, SECRET).news.kind == "pushed"
    assert "does not fit" in refusal("gitee", headers | {"x-gitee-timestamp": "1"})
    later = time.time() + 3700
    monkeypatch.setattr(time, "time", lambda: later)
    assert "within 60 minutes" in refusal("gitee", headers)


@pytest.mark.parametrize("sender", ["github", "gitlab", "gitea"])
def test_a_delivery_is_known_by_its_id(sender):
    assert receive(sender, signed(sender, "ping", PUSH, SECRET, "7"), PUSH, SECRET).key == "7"


@pytest.mark.parametrize(
    ("sender", "body", "count"), [("gitee", PUSH, 1), ("generic", b'{"id": 7}', 1), ("generic", b"{}", 2)]
)
def test_without_one_it_is_known_by_its_body_unless_it_may_be_a_rerun(sender, body, count):
    keys = [
        receive(sender, signed(sender, "ping", each, SECRET), each, SECRET).key for each in (body, body, body + b" ")
    ]
    assert len(set(keys[:2])) == count and keys[2] not in keys[:2]


def test_gitees_test_is_no_push():
    received = receive("gitee", signed("gitee", "Push Hook", PUSH, SECRET) | {"x-gitee-ping": "true"}, PUSH, SECRET)
    assert (received.event, received.news) == ("ping", None)
