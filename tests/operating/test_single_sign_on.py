import re

import pytest

from operating.identity_provider import new_key
from operating.single_sign_on import SingleSignOnServer, someone
from support.people import PASSWORD, Person
from support.server import eventually

ADMITTING = {"GATECREW_OIDC_ALLOWED_GROUPS": "crew", "GATECREW_OIDC_ALLOWED_DOMAINS": "example.com"}


@pytest.fixture(scope="module")
def _site(tmp_path_factory, _shared_model, _identity_provider):
    server = SingleSignOnServer(tmp_path_factory.mktemp("server"), _shared_model, _identity_provider, **ADMITTING)
    yield server
    server.kill()
    assert "Traceback" not in server.log


@pytest.fixture
def site(_site, provider):
    return _site


def signed_in(site, claims, begun=None):
    return Person(site, token=site.sign_in(claims, begun)["access_token"])


def me(person):
    return person.get("/api/auth/me")


def linking(person):
    return person.post("/api/auth/oidc/link", current_password=PASSWORD)


def test_a_member_of_the_group_gets_one_account_whatever_they_are_called_later(site):
    claims = someone(groups=["crew"])
    user = me(signed_in(site, claims))
    assert (user["username"], user["is_admin"], user["has_password"]) == (claims["preferred_username"], False, False)
    assert me(signed_in(site, claims | {"preferred_username": "renamed"})) == user
    guess = Person(site).http.post("/api/auth/login", data={"username": user["username"], "password": PASSWORD})
    assert guess.json()["code"] == "wrong_password"
    assert site.sign_in(claims | {"groups": []})["code"] == "not_admitted"


def test_a_verified_address_at_the_domain_gets_in_and_is_the_name(site):
    assert me(signed_in(site, someone(email="New@Example.com", email_verified=True)))["username"] == "new@example.com"


@pytest.mark.parametrize(
    "claims",
    [
        {},
        {"groups": ["crew-2"]},
        {"email": "a@example.com"},
        {"email": "a@example.com", "email_verified": "false"},
        {"email": "a@not-example.com", "email_verified": True},
    ],
)
def test_everyone_else_stays_out(site, claims):
    before = Person(site).items("/api/users")
    assert site.sign_in(someone(**claims))["code"] == "not_admitted"
    assert Person(site).items("/api/users") == before


def test_a_name_or_an_address_never_opens_an_existing_account(site):
    Person(site).post("/api/users", username="taken@example.com", password=PASSWORD)
    assert site.sign_in(someone(groups=["crew"], preferred_username="Admin"))["code"] == "name_taken"
    assert site.sign_in(someone(email="taken@example.com", email_verified=True))["code"] == "name_taken"


def test_a_disabled_user_stays_out(site):
    claims = someone(groups=["crew"])
    Person(site).patch(f"/api/users/{me(signed_in(site, claims))['id']}", disabled=True)
    assert site.sign_in(claims)["code"] == "disabled"


def test_linking_takes_the_password_and_ends_with_its_reset(site):
    admin, claims = Person(site), someone()
    member = admin.new_member()
    assert member.refused("POST", "/api/auth/oidc/link", current_password="wrong")["field"] == "current_password"
    signed_in(site, claims, linking(member))
    assert me(signed_in(site, claims))["id"] == member.id
    assert site.sign_in(claims, linking(admin.new_member()))["code"] == "identity_taken"

    unfinished = linking(member)
    admin.patch(f"/api/users/{member.id}", password="another-password")
    assert site.sign_in(claims)["code"] == "not_admitted"
    assert site.sign_in(claims, unfinished)["code"] == "oidc_outdated"


def test_a_link_ends_when_its_owner_changes_the_password(site):
    member, claims = Person(site).new_member(), someone()
    signed_in(site, claims, linking(member))
    member.call("POST", "/api/auth/password", json={"current_password": PASSWORD, "new_password": "another-password"})
    assert site.sign_in(claims)["code"] == "not_admitted"


@pytest.mark.parametrize("wrong", [{"nonce": "other"}, {"aud": "other"}, {"iss": "other"}, {"exp": 1}], ids=str)
def test_an_id_token_that_is_not_for_this_sign_in_is_refused(site, wrong):
    assert site.sign_in(someone(groups=["crew"], **wrong))["code"] == "oidc_refused"


def test_an_id_token_signed_with_another_key_is_refused(site, provider):
    provider.signing_key = new_key()
    assert site.sign_in(someone(groups=["crew"]))["code"] == "oidc_refused"


def test_a_code_works_once_and_only_in_the_browser_that_asked_for_it(site):
    first, second = (site.visit(someone(groups=["crew"])) for _ in range(2))
    assert site.post("finish", **first | {"flow": second["flow"]})["code"] == "oidc_outdated"
    assert site.post("finish", **first | {"flow": "é"})["code"] == "oidc_outdated"
    assert site.post("finish", **first | {"code": second["code"]})["code"] == "oidc_refused"
    assert site.post("finish", **first)["access_token"]
    assert site.post("finish", **first)["code"] == "oidc_refused"


def test_a_provider_that_is_down_is_named(site, provider):
    provider.is_down = True
    assert site.post("start")["code"] == "provider_unavailable"


def test_the_command_line_signs_in_with_an_api_token(site, terminal):
    person = signed_in(site, someone(groups=["crew"]))
    token, login = person.post("/api/tokens", name="laptop")["token"], ("login", "--url", site.url, "--with-token")
    assert "not an API token" in terminal.refused(*login, stdin=person.token)["detail"]
    for _ in range(2):
        assert terminal.json(*login, stdin=f"{token}\n")["id"] == me(person)["id"]
    assert [each["name"] for each in terminal.json("token", "list")] == ["laptop"]
    terminal.run("logout")
    assert person.items("/api/tokens") == []


def test_by_default_nobody_new_gets_in(tmp_path, model, provider):
    server = SingleSignOnServer(tmp_path, model, provider)
    try:
        claims = someone(groups=["crew", ""], email="a@example.com", email_verified=True)
        assert server.sign_in(claims)["code"] == "not_admitted"
    finally:
        server.kill()


def test_signing_in_does_not_use_up_the_first_admins_link(tmp_path, model, provider):
    server = SingleSignOnServer(tmp_path, model, provider, GATECREW_ADMIN_PASSWORD=None, **ADMITTING)
    try:
        assert server.sign_in(someone(groups=["crew"]))["code"] == "not_set_up"
        token = eventually(lambda: re.search(r"/setup#(\w+)", server.log))[1]
        assert Person(server, token="none").post("/api/setup", token=token, password=PASSWORD)["access_token"]
    finally:
        server.kill()
