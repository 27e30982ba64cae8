from datetime import timedelta

import pytest

from gatecrew_dispatcher.users.models import ApiToken
from support.people import PASSWORD, Person


def with_token(person, **options):
    created = person.post("/api/tokens", name="script", **options)
    return created, Person(person.server, token=created["token"])


def is_signed_in(person):
    return person.http.get("/api/auth/me").status_code != 401


def test_an_api_token_is_shown_once_and_acts_as_its_owner_until_revoked(member, stored_text, listen):
    created, script = with_token(member)
    assert script.get("/api/auth/me")["username"] == member.username
    assert created["token"] not in str(member.items("/api/tokens")) + stored_text()
    stream = listen(script)
    member.delete(f"/api/tokens/{created['id']}")
    assert list(stream) == []
    assert not is_signed_in(script)
    assert is_signed_in(member)


def test_an_api_token_expires(member, database):
    created, script = with_token(member, expires_in_days=1)
    assert is_signed_in(script)
    with database.write() as session:
        session.get_one(ApiToken, created["id"]).expires_at -= timedelta(hours=25)
    assert not is_signed_in(script)


def test_changing_a_password_ends_sign_ins_and_their_streams_but_keeps_api_tokens(server, member, listen):
    _, script = with_token(member)
    wrong = member.refused("POST", "/api/auth/password", current_password="wrong", new_password="a-new-password")
    assert (wrong["status"], wrong["field"]) == (422, "current_password")
    stream = listen(member)
    answer = member.post("/api/auth/password", current_password=PASSWORD, new_password="a-new-password")
    assert list(stream) == []
    assert not is_signed_in(member)
    assert is_signed_in(script)
    assert is_signed_in(Person(server, token=answer["access_token"]))
    assert is_signed_in(Person(server, member.username, "a-new-password"))


@pytest.mark.parametrize("change", [{"password": "a-new-password"}, {"disabled": True}])
def test_a_reset_or_disabling_ends_every_token_and_stream_for_good(admin, member, anonymous, listen, change):
    _, script = with_token(member)
    streams = [listen(member), listen(script)]
    admin.patch(f"/api/users/{member.id}", **change)
    assert [list(stream) for stream in streams] == [[], []]
    assert (
        anonymous.post("/api/auth/login", data={"username": member.username, "password": PASSWORD}).status_code == 401
    )
    admin.patch(f"/api/users/{member.id}", disabled=False)
    assert not is_signed_in(member)
    assert not is_signed_in(script)
    assert is_signed_in(Person(admin.server, member.username, change.get("password", PASSWORD)))


def test_promotion_and_demotion_apply_at_once(admin, member):
    admin.patch(f"/api/users/{member.id}", is_admin=True)
    assert member.username in [user["username"] for user in member.items("/api/users")]
    admin.patch(f"/api/users/{member.id}", is_admin=False)
    assert member.refused("GET", "/api/users")["status"] == 403


@pytest.mark.parametrize("change", [{"is_admin": False}, {"disabled": True}])
def test_the_last_admin_stays(lenient_admin, change):
    me = lenient_admin.get("/api/auth/me")
    assert lenient_admin.refused("PATCH", f"/api/users/{me['id']}", **change)["code"] == "last_admin"
    assert lenient_admin.get("/api/auth/me") == me


def test_a_name_is_taken_in_any_case_and_a_short_password_is_not_echoed(admin, member):
    assert (
        admin.refused("POST", "/api/users", username=member.username.upper(), password=PASSWORD)["code"] == "name_taken"
    )
    problem = admin.refused("POST", "/api/users", username="ada", password="hunter2")
    assert problem["field"] == "password"
    assert "hunter2" not in str(problem)
