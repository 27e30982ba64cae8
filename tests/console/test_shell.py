import re

from playwright.sync_api import expect

from console.tabs import visit


def test_a_project_has_tabs_in_both_themes(page, admin, assert_accessible, screenshots):
    project = admin.post("/api/projects/demo")
    visit(page, f"/projects/{project['id']}")
    tasks = page.get_by_role("navigation", name="Project", exact=True).get_by_role("link", name="Tasks")
    tasks.click()
    expect(tasks).to_have_attribute("aria-current", "page")
    expect(page.get_by_text("replies are replayed from a recording")).to_be_visible()
    screenshots(page, "shell", ("desktop", "tablet", "phone"))
    for theme in ("Light", "Dark"):
        page.get_by_label("Theme").select_option(label=theme)
        assert_accessible(page, sidebar=True)


def test_a_phone_has_the_sidebar_in_a_menu(member, tabs, assert_accessible):
    page = tabs.of(member, size="phone")
    visit(page, "/users")
    expect(page.get_by_role("heading", name="Page not found")).to_be_visible()
    page.get_by_role("button", name="Menu").click()
    assert_accessible(page, sidebar=True)
    page.get_by_role("link", name="Projects").click()
    expect(page).to_have_url("/projects")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_first_load_is_small_and_after_an_upgrade_a_tab_loads_the_new_console_in_its_language(tenant, tabs):
    page = tabs.fresh(tenant.server, tenant)
    page.goto("/")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.toJSON())")
    assert 0 < sum(entry["encodedBodySize"] for entry in loaded if entry["name"].endswith(".js")) < 350_000

    page.get_by_label("Language").select_option(label="中文")
    expect(page.get_by_role("link", name="收件箱")).to_be_visible()
    page.route("**/assets/UsersView-*.js", lambda route: route.fulfill(status=404), times=1)
    with page.expect_event("load"):
        page.get_by_role("link", name="用户").click()
    expect(page.get_by_role("heading", name="用户")).to_be_visible()


def test_pages_are_confined_and_only_assets_are_cached(admin):
    page = admin.http.get("/projects/new", headers={"Accept": "text/html"})
    assert "script-src 'self';" in page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-cache"
    script = admin.http.get(re.search(r'src="(/assets/.+?)"', page.text)[1])
    assert "immutable" in script.headers["Cache-Control"]
    assert admin.http.get("/assets/gone.js").headers["Cache-Control"] == "no-cache"


def test_a_browser_gets_a_problem_for_an_unknown_api_route(admin):
    response = admin.http.get("/api/nothing", headers={"Accept": "text/html"})
    assert (response.status_code, response.headers["Content-Type"]) == (404, "application/problem+json")
