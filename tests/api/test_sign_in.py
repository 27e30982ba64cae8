import base64
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx2
from jose import jwt
from sqlalchemy import select

from gatecrew_dispatcher.keys import Keys
from gatecrew_dispatcher.users.models import SignInTry
from support.people import PASSWORD, Person
from support.server import eventually


def sign_in(http, username, password=PASSWORD):
    return http.post("/api/auth/login", data={"username": username, "password": password})


def test_the_printed_link_creates_one_admin_whose_sign_in_outlasts_a_restart(start_server):
    server = start_server(GATECREW_ADMIN_PASSWORD=None)
    token = eventually(lambda: re.search(r"http\S+\b([0-9a-f]{32})\b", server.log))[1]
    with httpx2.Client(base_url=server.url, trust_env=False) as http:
        assert http.get("/api/setup").json() == {"needed": True}
        assert http.post("/api/setup", json={"token": "0" * 32, "password": PASSWORD}).status_code == 403
        bodies = [{"token": token, "username": f"admin{number}", "password": PASSWORD} for number in range(4)]
        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(lambda body: http.post("/api/setup", json=body), bodies))
        assert Counter(answer.status_code for answer in answers) == {201: 1, 409: 3}
        assert http.get("/api/setup").json() == {"needed": False}
    server.kill()
    server.start()
    [created] = [answer.json() for answer in answers if answer.is_success]
    assert Person(server, token=created["access_token"]).get("/api/auth/me")["is_admin"]
    assert (server.home / "secret.key").stat().st_mode & 0o077 == 0


def test_a_name_signs_in_however_it_is_capitalised(anonymous, member):
    assert sign_in(anonymous, f" {member.username.upper()} ").is_success


def test_a_wrong_name_and_a_wrong_password_look_alike(anonymous, member, admin):
    wrong_name, wrong_password = sign_in(anonymous, "typed-my-password"), sign_in(anonymous, member.username, "x\0")
    assert wrong_name.status_code == 401
    assert wrong_name.json() == wrong_password.json()
    failures = admin.items("/api/events", type="user.sign_in_failed")
    assert [event["data"]["username"] for event in failures[:2]] == [member.username, None]


def test_guesses_sent_together_do_not_pass_the_limit(anonymous, member, admin):
    with ThreadPoolExecutor(24) as pool:
        guesses = pool.map(lambda number: sign_in(anonymous, member.username, f"guess-{number}"), range(24))
    assert Counter(guess.status_code for guess in guesses) == {401: 10, 429: 14}
    assert sign_in(anonymous, member.username).json()["code"] == "too_many_tries"
    transport = httpx2.HTTPTransport(local_address="127.0.0.2")
    with httpx2.Client(base_url=anonymous.base_url, transport=transport, trust_env=False) as elsewhere:
        assert sign_in(elsewhere, member.username).is_success
    admin.patch(f"/api/users/{member.id}", password="a-new-password")
    assert sign_in(anonymous, member.username, "a-new-password").is_success


def test_old_failures_stop_counting(anonymous, member, database):
    for _ in range(10):
        sign_in(anonymous, member.username, "wrong")
    assert sign_in(anonymous, member.username).status_code == 429
    with database.write() as session:
        for each in session.scalars(select(SignInTry)):
            each.created_at -= timedelta(minutes=16)
    assert sign_in(anonymous, member.username).is_success


def test_only_a_whole_current_and_signed_token_is_accepted(server, anonymous, member):
    key, claims = Keys(server.home / "secret.key").signing_key, jwt.get_unverified_claims(member.token)
    unsigned = base64.urlsafe_b64encode(b'{"alg":"none"}').decode().rstrip("=")
    tokens = {
        "right": jwt.encode(claims, key),
        "another key": jwt.encode(claims, "0" * 64),
        "another algorithm": jwt.encode(claims, key, "HS512"),
        "unsigned": f"{unsigned}.{member.token.split('.')[1]}.",
        "expired": jwt.encode(claims | {"exp": int(time.time()) - 60}, key),
        "another audience": jwt.encode(claims | {"aud": "other"}, key),
        "unknown user": jwt.encode(claims | {"sub": "nobody"}, key),
        "garbage": "a.b.c",
        "unknown API token": "gct_unknown",
        **{f"no {left}": jwt.encode({k: v for k, v in claims.items() if k != left}, key) for left in claims},
    }
    found = {
        case: anonymous.get("/api/auth/me", headers={"Authorization": f"Bearer {token}"}).status_code
        for case, token in tokens.items()
    }
    assert found == dict.fromkeys(tokens, 401) | {"right": 200}


def test_a_sign_in_that_was_in_use_still_expires(start_server):
    admin = Person(start_server(GATECREW_SESSION_HOURS=5 / 3600))
    assert admin.get("/api/auth/me")["is_admin"]
    eventually(lambda: admin.http.get("/api/auth/me").status_code == 401)
