import re

from playwright.sync_api import expect

from console.tabs import visit
from support.model import Answer, does, refuses, tool


def press(page, key):
    """A key that decides something works only once its item has been on show."""
    expect(page.locator(f'[aria-keyshortcuts="{key}"]')).to_be_visible()
    page.keyboard.press(key)


def test_the_inbox_is_worked_by_keyboard_alone(page, admin, model, assert_accessible, screenshots):
    model.on("document", 0, refuses(400, "No such model."))
    broken, first, second = (admin.new_project(name=name) for name in ("Broken", "First", "Second"))
    broken.start(0)
    broken.stage(0, "failed")
    first.finish(0)
    second.finish(0)
    visit(page, "/")
    preview = page.get_by_role("region", name="Selected item")
    expect(preview).to_contain_text("No such model.")
    assert_accessible(page)
    screenshots(page, "inbox-failed", sizes=("desktop",))

    for key in "jjk":
        page.keyboard.press(key)
    expect(preview).to_contain_text("Draft 2 of stage 0.")
    page.keyboard.press("a")
    page.keyboard.press("Enter")
    expect(page.get_by_role("article")).to_contain_text("Draft 2 of stage 0.")
    assert first.stage(0)["status"] == "in_review"
    press(page, "a")

    expect(page.get_by_role("article")).to_contain_text("Draft 3 of stage 0.")
    assert first.stage(0)["status"] == "approved"
    press(page, "Shift+A")
    expect(page).to_have_url(re.compile(f"{first.id}/stages/1"))
    second.stage(1, "in_review")

    expect(page.get_by_role("link", name="Back to the inbox")).to_be_visible()
    page.keyboard.press("u")
    expect(preview).to_contain_text("No such model.")
    model.on("document", 0, Answer("Again", hold=model.hold()))  # Or it might be back before the list is read.
    press(page, "r")
    expect(preview).to_contain_text("Ready to start")
    assert broken.stage(0)["status"] == "working"
    press(page, "s")
    first.stage(1, "in_review")


def test_a_phone_goes_from_an_empty_inbox_to_an_approval(admin, tabs, screenshots):
    page = tabs.of(admin, size="phone")
    visit(page, "/")
    expect(page.get_by_role("link", name="New project").last).to_be_visible()
    page.get_by_role("button", name="Try the demo").click()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.get_by_role("article")).to_be_visible()

    visit(page, "/")
    item = page.get_by_role("link", name="Document to review")
    expect(item).to_be_visible()
    screenshots(page, "inbox", sizes=("phone",))
    item.click()
    approve = page.get_by_role("button", name="Approve", exact=True)
    expect(approve).to_be_in_viewport()
    screenshots(page, "approving", sizes=("phone",))
    approve.click()
    expect(page.get_by_role("button", name="Start Requirements")).to_be_visible()


def test_a_failed_task_is_retried_and_proposed_ones_are_accepted_here_and_on_the_board(page, admin, model):
    defect = tool("report_defect", title="The name is dropped", description="It lacks Ada.", requirements=["R1"])
    another = tool("report_defect", title="The comma is dropped", description="It lacks one.", requirements=["R1"])
    model.on("task", "TEST1", refuses(400, "No such model."), does(defect), does(another))
    project = admin.new_project().reach(6)
    project.start(6)
    project.task("TEST1", "failed")
    visit(page, "/")
    preview = page.get_by_role("region", name="Selected item")
    expect(preview).to_contain_text("No such model.")
    press(page, "r")
    expect(preview).to_contain_text("The name is dropped")
    press(page, "a")
    project.task("FIX1", "in_review")

    visit(page, f"/projects/{project.id}/tasks")
    card = page.get_by_role("article", name="FIX2", exact=True)
    expect(card.get_by_role("button", name="Decline")).to_be_visible()
    card.get_by_role("button", name="Accept").click()
    expect(page.get_by_role("region", name="In review", exact=True).locator(card)).to_be_visible()


def test_a_hidden_tab_gives_up_its_stream_and_keeps_its_count_in_the_browsers_language(admin, tabs):
    page = tabs.fresh(admin.server, admin, locale="zh-CN")

    def turn(state):
        page.evaluate(f"Object.defineProperty(document, 'visibilityState', {{value: '{state}', configurable: true}})")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    admin.new_project()
    page.clock.install()
    with page.expect_response("**/api/events/stream*"):
        page.goto("/")
    expect(page).to_have_title(re.compile(r"^\(1\) 收件箱"))
    with page.expect_event("requestfailed", lambda request: "/events/stream" in request.url):
        turn("hidden")
        page.clock.fast_forward(6000)

    admin.new_project()
    page.clock.fast_forward(20_000)
    expect(page).to_have_title(re.compile(r"^\(2\)"))
    with page.expect_response("**/api/events/stream*"):
        turn("visible")
    admin.new_project()
    expect(page).to_have_title(re.compile(r"^\(3\)"))
