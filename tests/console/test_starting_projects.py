import re

from playwright.sync_api import expect

from console.tabs import visit
from support.buttons import press
from support.model import refuses
from support.people import Person, repository_with
from support.server import ADMIN_PASSWORD, eventually

SCRIPT = "<script>window.ran = true</script>"


def describe(page, name):
    page.get_by_label("Project name").fill(name)
    page.get_by_label("Brief").fill("A library that greets people.")


def test_the_first_run_leads_from_the_printed_link_to_a_started_project(
    start_server, tabs, model, assert_accessible, screenshots
):
    server = start_server(GATECREW_ADMIN_PASSWORD=None, GATECREW_MODEL=None, OPENAI_API_KEY=None)
    page = tabs.fresh(server)
    page.goto("/")
    expect(page.get_by_label("Set-up token")).to_be_visible()
    page.goto(eventually(lambda: re.search(r"http://\S+/setup#[\w-]+", server.log))[0])
    page.get_by_label("Password", exact=True).fill(ADMIN_PASSWORD)
    page.get_by_label("Repeat the password").fill("something else")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("The two passwords differ.")
    assert_accessible(page)
    screenshots(page, "setup")
    page.get_by_label("Repeat the password").fill(ADMIN_PASSWORD)
    slow = []  # The next page's script comes only after this page has learnt that the set-up is over.
    page.route("**/WelcomeView-*.js", lambda route: slow.append(route))
    with page.expect_response(lambda reply: reply.url.endswith("/api/setup") and reply.request.method == "GET"):
        press(page, "Create the admin")
    slow[0].continue_()
    expect(page).to_have_url("/welcome")
    expect(page.get_by_role("link", name="Users")).to_be_visible()

    page.get_by_label("API key").fill("meant-for-another-provider")
    page.get_by_role("radio", name="Other").check()
    expect(page.get_by_label("API key")).to_have_value("")
    page.get_by_label("Base URL").fill(model.url)
    page.get_by_label("API key").fill("sk-mistyped")
    press(page, "List models")
    press(page, "scripted")
    model.answer = lambda _: refuses(401, "Wrong key.")
    try:
        press(page, "Test the connection")
        expect(page.get_by_text("Does not answer")).to_be_visible()
    finally:
        del model.answer
    page.get_by_label("API key").fill("sk-correct")
    press(page, "Test the connection")
    expect(page.get_by_text("Calls tools")).to_be_visible()
    assert_accessible(page)
    screenshots(page, "welcome")
    press(page, "Use this model")
    expect(page.get_by_text("The team will use scripted.")).to_be_visible()

    page.get_by_role("link", name="Start a project").click()
    describe(page, "Greeter")
    press(page, "Create and start")
    page.wait_for_url("**/stages/0")
    asked = eventually(lambda: model.asked("document", 0))
    assert asked[0].headers["Authorization"] == "Bearer sk-correct"
    assert len(Person(server).items("/api/providers")) == 1


def test_an_import_starts_with_the_checks_as_the_person_edited_them(
    page, admin, tmp_path, assert_accessible, screenshots
):
    files = {"pyproject.toml": '[project]\nname = "greeter"\n', "tests/test_it.py": "def test_it(): pass\n"}
    visit(page, "/welcome")
    expect(page.get_by_text("from the server's environment")).to_be_visible()
    page.get_by_role("link", name="Start a project").click()
    describe(page, "Imported")
    page.get_by_label("Import a repository").check()
    page.get_by_label("Short track").check()
    page.get_by_label("Repository address").fill(str(tmp_path / "missing"))
    press(page, "Import and review checks")
    expect(page.get_by_role("alert")).to_be_visible()
    assert_accessible(page)
    screenshots(page, "new-project")

    page.get_by_label("Repository address").fill(str(repository_with(tmp_path, files)))
    press(page, "Import and review checks")
    check = page.get_by_role("group", name="Check 1")
    expect(check.get_by_label("Command")).to_have_value(re.compile("pytest"))
    screenshots(page, "proposed-checks")
    assert admin.items("/api/projects")[0]["checks"] == []
    check.get_by_label("Command").fill("true")
    check.get_by_label("Set-up").fill("")
    page.reload()
    press(page, "Approve and start")

    page.wait_for_url("**/stages/4")
    [project] = admin.items("/api/projects")
    assert [(check["command"], check["setup_command"]) for check in project["checks"]] == [("true", "")]
    assert project["stage_status"] != "ready"


def test_a_lost_answer_and_a_refused_upload_make_no_second_project(page, admin):
    def lose_the_answer(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch()
        return route.abort()

    visit(page, "/projects/new")
    describe(page, SCRIPT)
    with page.expect_file_chooser() as chooser:
        press(page, "Attach files")
    files = {"notes.md": b"Be polite.", "broken.pdf": b"%PDF-1.7 and no more"}
    chooser.value.set_files([{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()])
    page.route("**/api/projects", lose_the_answer)
    press(page, "Create and start")
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")

    press(page, "Create and start")
    expect(page.get_by_role("heading", name=SCRIPT)).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("broken.pdf")
    press(page, "Remove broken.pdf")
    press(page, "Start the first stage")

    page.wait_for_url("**/stages/0")
    [project] = admin.items("/api/projects")
    assert [upload["name"] for upload in admin.items("/api/uploads", project_id=project["id"])] == ["notes.md"]
    assert page.evaluate("window.ran") is None
