import pytest
from playwright.sync_api import expect

from console.tabs import visit
from operating.single_sign_on import SingleSignOnServer, someone
from support.people import PASSWORD, Person
from support.server import eventually, free_port
from support.services import redis


@pytest.fixture(scope="module")
def site(tmp_path_factory, _shared_model, _identity_provider):
    settings = {"GATECREW_OIDC_ALLOWED_GROUPS": "crew", "GATECREW_OIDC_NAME": "Acme ID"}
    settings["GATECREW_STEP_RETENTION_DAYS"] = "0.000001"
    server = SingleSignOnServer(tmp_path_factory.mktemp("server"), _shared_model, _identity_provider, **settings)
    yield server
    server.kill()


def test_each_refusal_is_explained_and_the_button_leads_to_the_page_that_was_wanted(
    site, provider, open_page, assert_accessible, screenshots
):
    provider.claims, page = someone(), open_page(site)
    page.goto("/sign-in/return?code=anothers&state=anothers")
    expect(page.get_by_role("alert")).to_contain_text("not begun in this tab")
    for provider.denies, explanation in ((False, "has no access"), (True, "access_denied")):
        page.get_by_role("link", name="Go back").click()
        page.get_by_role("button", name="Continue with Acme ID").click()
        expect(page.get_by_role("alert")).to_contain_text(explanation)
    assert_accessible(page)

    provider.claims, provider.denies, visited = someone(groups=["crew"]), False, []
    page.on("request", lambda request: visited.append(request.url))
    visit(page, "/account")
    expect(button := page.get_by_role("button", name="Continue with Acme ID")).to_be_visible()
    screenshots(page, "single-sign-on")
    button.click()
    expect(page.get_by_text(f"Signed in as {provider.claims['preferred_username']}.")).to_be_visible()
    expect(page.get_by_label("Current password")).to_have_count(0)
    assert page.url == f"{site.url}/account"
    token = page.evaluate("localStorage['gatecrew.token']")
    assert [url for url in visited if token in url] == []


def test_someone_with_a_password_links_their_identity(site, provider, open_page, screenshots):
    provider.claims, member = someone(), Person(site).new_member()
    page = open_page(site, member)
    page.goto("/account")
    page.get_by_label("Your Gatecrew password").fill(PASSWORD)
    screenshots(page, "link")
    page.get_by_role("button", name="Link Acme ID").click()
    expect(page.get_by_text("Your identity is linked.")).to_be_visible()
    expect(page).to_have_url(f"{site.url}/account")
    assert Person(site, token=site.sign_in(provider.claims)["access_token"]).get("/api/auth/me")["id"] == member.id


def test_a_tasks_page_says_that_its_steps_have_expired(site, open_page):
    person = Person(site)
    project = person.new_change().coding()
    task = project.task("T1", "in_review")
    eventually(lambda: person.items("/api/jobs", task_id=task["id"])[0]["steps_expired"])
    page = open_page(site, person)
    page.goto(f"/projects/{project.id}/tasks/{task['id']}")
    page.get_by_role("main").get_by_text("Steps", exact=True).click()
    expect(page.get_by_text("Its steps have expired.").first).to_be_visible()


def test_the_workers_page_names_a_part_while_it_fails(start_server, open_page, assert_accessible, screenshots):
    def soon(probe):
        """The page asks every few seconds."""
        eventually(lambda: page.clock.fast_forward(5000) or probe())

    port = free_port()
    with redis(port) as broker_url:
        server = start_server("--slots=0", GATECREW_BROKER_URL=broker_url, GATECREW_WORKER_TOKEN="w" * 32)
        page = open_page(server, Person(server))
        page.clock.install()
        page.goto("/workers")
        readiness = page.get_by_role("region", name="Readiness")
        expect(readiness).to_contain_text("The server is ready")
        expect(readiness).to_contain_text("None that takes tasks is online, so they wait.")
    soon(readiness.get_by_text("The server is not ready").count)
    for words in ("Broker: failing", "Redis does not answer.", "Database: OK"):
        expect(readiness).to_contain_text(words)
    assert_accessible(page)
    screenshots(page, "not-ready", sizes=("desktop", "phone"))
    with redis(port):
        soon(lambda: "Broker: OK" in readiness.text_content())
        server.kill()
        soon(lambda: not readiness.count())
